//! Reads which packages a project depends on, and tells whether an import may be one of them.
//!
//! A distribution's name only suggests the names that it installs. So a match is exact, by a table,
//! or by a part of the name: `python-dateutil` installs `dateutil`, and `PyYAML` installs `yaml`.

use ctxgraph_core::Tree;
use rustc_hash::FxHashSet;
use toml::Value;

use super::manifest;
use crate::syntax::path::child;

/// Files with a requirement on each line.
const LISTS: &str = "requirements.txt requirements.in requirements-dev.txt requirements_dev.txt \
    dev-requirements.txt requirements-test.txt requirements_test.txt test-requirements.txt \
    environment.yml environment.yaml";
const LOCK_FILES: [&str; 4] = ["uv.lock", "poetry.lock", "pdm.lock", "pylock.toml"];

/// Imports whose distribution has an unrelated name, each with a part of that name.
const ODD_NAMES: &str = "attr=attrs bs4=beautifulsoup4 bson=pymongo corsheaders=cors \
    crypto=pycryptodome cv2=opencv fitz=pymupdf git=gitpython googleapiclient=google grpc=grpcio \
    google=protobuf mpl_toolkits=matplotlib mysqldb=mysqlclient openssl=pyopenssl pil=pillow \
    pkg_resources=setuptools _pytest=pytest rest_framework=djangorestframework skimage=scikit \
    sklearn=scikit starlette=fastapi pydantic=fastapi werkzeug=flask jinja2=flask click=flask \
    asgiref=django botocore=boto3 kombu=celery urllib3=requests";

/// Names in lower case, with `_` between their parts.
#[derive(Default)]
pub(super) struct Declared {
    names: FxHashSet<String>,
    parts: FxHashSet<String>,
}

impl Declared {
    /// What the manifests in one folder declare.
    pub(super) fn of(tree: &dyn Tree, folder: &str) -> Self {
        let mut declared = Self::default();
        let read = |name: &str| tree.read(&child(folder, name));
        let in_folder = tree.files_below(&child(folder, "requirements")).into_iter();
        let in_folder = in_folder.filter(|file| file.ends_with(".txt") || file.ends_with(".in"));
        for text in
            LISTS.split(' ').filter_map(read).chain(in_folder.filter_map(|it| tree.read(&it)))
        {
            text.lines().for_each(|line| declared.add(line.trim_start().trim_start_matches("- ")));
        }
        for text in LOCK_FILES.into_iter().filter_map(read) {
            text.lines()
                .filter_map(|it| it.strip_prefix("name = \""))
                .for_each(|it| declared.add(it));
        }
        for text in ["setup.cfg", "tox.ini"].into_iter().filter_map(read) {
            declared.add_from_ini(&text);
        }
        // The quoted texts in `install_requires=[…]`, and in the lists that follow it.
        let setup = read("setup.py").unwrap_or_default().to_lowercase();
        let lists = setup.find("require").map_or("", |at| &setup[at..]).split('[').skip(1);
        for list in lists.filter_map(|rest| rest.split(']').next()) {
            list.split(['"', '\'']).skip(1).step_by(2).for_each(|text| declared.add(text));
        }
        for name in ["pyproject.toml", "Pipfile"] {
            for (key, value) in manifest::table(tree, &child(folder, name)).iter().flatten() {
                declared.add_from_toml(key, value, name == "Pipfile" && key.ends_with("packages"));
            }
        }
        declared
    }

    /// Whether a declared package surely installs a module of this name.
    pub(super) fn has(&self, module: &str) -> bool {
        let module = module.to_lowercase();
        let mut odd = ODD_NAMES.split(' ').filter_map(|entry| entry.split_once('='));
        self.names.contains(&module)
            || odd.any(|(name, part)| name == module && self.parts.contains(part))
    }

    /// Whether the name of a declared package suggests that it does.
    pub(super) fn suggests(&self, module: &str) -> bool {
        let module = module.to_lowercase();
        module.split('_').all(|part| self.parts.contains(part))
    }

    /// Takes the name at the start of a requirement, such as `Pillow[xmp]>=10`.
    fn add(&mut self, requirement: &str) {
        let mut words =
            requirement.split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c));
        let Some(name) = words.next().filter(|it| it.starts_with(char::is_alphanumeric)) else {
            return;
        };
        let name = name.to_lowercase().replace(['-', '.'], "_");
        for part in name.split('_') {
            let bare = [part.strip_prefix("py"), part.strip_suffix("py")];
            self.parts.extend(bare.into_iter().flatten().chain([part]).map(str::to_owned));
        }
        self.names.insert(name);
    }

    /// The values of `install_requires` and `deps`, and all of `[options.extras_require]`.
    fn add_from_ini(&mut self, text: &str) {
        let (mut in_section, mut in_key) = (false, false);
        for line in text.lines() {
            let value = match line.split_once('=') {
                _ if line.starts_with(char::is_whitespace) || line.is_empty() => line,
                Some((key, value)) => {
                    in_key = key.contains("require") || key.trim() == "deps";
                    value
                }
                None => {
                    (in_section, in_key) = (line.contains("require"), false);
                    continue;
                }
            };
            if in_section || in_key {
                self.add(value.trim_start());
            }
        }
    }

    /// Every tool lists requirements, or keys a table by names, below a key that says so.
    fn add_from_toml(&mut self, key: &str, value: &Value, is_inside: bool) {
        let is_inside = is_inside || key.contains("dependenc") || key == "requires";
        match value {
            Value::Table(table) => {
                for (key, value) in table {
                    // `requests = "^2"` names a package, and `test = ["pytest"]` a group.
                    if is_inside && !value.is_array() {
                        self.add(key);
                    } else {
                        self.add_from_toml(key, value, is_inside);
                    }
                }
            }
            Value::Array(items) if is_inside => {
                items.iter().filter_map(Value::as_str).for_each(|item| self.add(item));
            }
            _ => {}
        }
    }
}
