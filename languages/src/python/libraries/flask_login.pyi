# Flask-Login. The current user is what the application's loaders give.

from werkzeug.local import LocalProxy

class _Application:
    loader: Registered["decorated user_loader"] | Registered["decorated request_loader"]
current_user = LocalProxy(_Application.loader)
