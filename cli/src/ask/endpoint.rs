//! Posts chat completions to the endpoint that the user named, and to no other: a redirect is not
//! followed. The key appears in no message.

use std::io::ErrorKind;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow, bail};
use serde_json::Value;
use ureq::Proxy;
use ureq::http::{HeaderMap, StatusCode, Uri};
use ureq::tls::TlsConfig;

use super::text::clipped;
use crate::output;

const OPENAI: &str = "https://api.openai.com/v1";
const ATTEMPTS: u32 = 5;
const LONGEST_WAIT: Duration = Duration::from_secs(120);
/// A local model on a slow processor takes minutes.
const TIMEOUT: Duration = Duration::from_secs(600);

/// In the order in which the client looks for them.
const PROXY_VARIABLES: [&str; 6] =
    ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

const HOW_TO_CONFIGURE: &str = "no model is configured. Name an OpenAI-compatible endpoint:
  Ollama     ctxgraph ask --base-url http://localhost:11434/v1 --model NAME
  llama.cpp  ctxgraph ask --base-url http://localhost:8080/v1
  OpenAI     OPENAI_API_KEY=KEY ctxgraph ask --model NAME
  Anthropic  OPENAI_API_KEY=KEY ctxgraph ask --base-url https://api.anthropic.com/v1 --model NAME
OPENAI_BASE_URL and OPENAI_MODEL stand in for the flags";

pub(super) struct Endpoint {
    client: ureq::Agent,
    url: Uri,
    /// A server that holds one model needs no name.
    model: Option<String>,
    key: Option<String>,
    /// What the user adds to each request.
    fields: Vec<(String, Value)>,
}

struct Failure {
    message: String,
    may_pass: bool,
    retry_after: Option<Duration>,
}

impl Endpoint {
    pub(super) fn new(base: Option<&str>, model: Option<&str>, key: Option<&str>) -> Result<Self> {
        let [base, model, key] =
            [base, model, key].map(|setting| setting.map(str::trim).filter(|it| !it.is_empty()));
        let url = match (base, model, key) {
            (Some(base), ..) => completions_url(base)?,
            (None, Some(_), Some(_)) => completions_url(OPENAI)?,
            (None, ..) => bail!(HOW_TO_CONFIGURE),
        };
        if key.is_some_and(|key| !key.bytes().all(|byte| byte.is_ascii_graphic())) {
            bail!("OPENAI_API_KEY holds a space or a character that no key has");
        }
        #[allow(deprecated, reason = "the alternative, aws-lc, is a far larger build")]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let mut config = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
            .user_agent(concat!("ctxgraph/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(Duration::from_secs(20)))
            .timeout_global(Some(TIMEOUT));
        if is_loopback(&url) {
            config = config.proxy(None);
        } else {
            check_proxy()?;
        }
        let (model, key) = (model.map(str::to_owned), key.map(str::to_owned));
        Ok(Self { client: config.build().new_agent(), url, model, key, fields: Vec::new() })
    }

    pub(super) fn with_fields(self, fields: &[(String, Value)]) -> Self {
        Self { fields: fields.to_vec(), ..self }
    }

    /// Tries again after a failure that may pass, as late as the server asks.
    pub(super) fn complete(&self, mut request: Value) -> Result<Value> {
        if let Some(model) = &self.model {
            request["model"] = model.as_str().into();
        }
        for (name, value) in &self.fields {
            request[name] = value.clone();
        }
        let body = request.to_string();
        let mut attempt = 1;
        loop {
            let Failure { message, may_pass, retry_after } = match self.post(&body) {
                Ok(completion) => return Ok(completion),
                Err(failure) => failure,
            };
            let wait = retry_after.unwrap_or(Duration::from_millis(500 << attempt));
            if !may_pass {
                bail!(message);
            } else if attempt == ATTEMPTS {
                bail!("{message}; gave up after {ATTEMPTS} attempts");
            } else if wait > LONGEST_WAIT {
                bail!("{message}; it asks to wait {} s", wait.as_secs());
            }
            output::note(format_args!("{message}; trying again in {:.1} s", wait.as_secs_f32()));
            std::thread::sleep(wait);
            attempt += 1;
        }
    }

    fn post(&self, body: &str) -> Result<Value, Failure> {
        let mut request = self.client.post(&self.url).content_type("application/json");
        if let Some(key) = &self.key {
            request = request.header("Authorization", format!("Bearer {key}"));
        }
        let mut response = request.send(body).map_err(|error| self.unreachable(&error))?;
        let bytes = response.body_mut().read_to_vec().map_err(|error| self.unreachable(&error))?;
        match serde_json::from_slice::<Value>(&bytes) {
            Ok(json) if response.status().is_success() && error_in(&json).is_none() => Ok(json),
            parsed => {
                let mut failure = self.rejected(response.status(), parsed.as_ref().ok(), &bytes);
                failure.may_pass |=
                    response.status().is_success() && parsed.is_err_and(|error| error.is_eof());
                failure.retry_after = retry_after(response.headers());
                Err(failure)
            }
        }
    }

    fn unreachable(&self, error: &ureq::Error) -> Failure {
        use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
        let (cause, may_pass) = match error {
            ureq::Error::Io(error) => (
                error.to_string(),
                matches!(
                    error.kind(),
                    BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof
                ),
            ),
            other => (other.to_string(), false),
        };
        let proxy = self.client.config().proxy().filter(|proxy| !proxy.is_no_proxy(&self.url));
        let way =
            proxy.map(|proxy| format!(" through the proxy {}:{}", proxy.host(), proxy.port()));
        let message = format!("no reply from {}{}: {cause}", self.place(), way.unwrap_or_default());
        Failure { message, may_pass, retry_after: None }
    }

    fn rejected(&self, status: StatusCode, json: Option<&Value>, body: &[u8]) -> Failure {
        let error = json.map_or(&Value::Null, |json| error_in(json).unwrap_or(json));
        // A gateway sends 200 as soon as it has taken a request, and a later failure in the body.
        let status = status_in(error).filter(|_| status.is_success()).unwrap_or(status);
        let body = String::from_utf8_lossy(body);
        let mut said = error["message"].as_str().or(error.as_str()).unwrap_or(&body).to_owned();
        // A short key is a placeholder, and may well be a word of the message.
        if let Some(key) = self.key.as_ref().filter(|key| key.len() >= 8) {
            said = said.replace(key, "[the key]");
        }
        let said = clipped(&said.split_whitespace().collect::<Vec<_>>().join(" "), 400);
        let hint = match status.as_u16() {
            200..300 if json.is_none() => " (that is not JSON)",
            300..400 => " (a redirect is not followed: give the final address to --base-url)",
            401 | 403 if self.key.is_none() => " (set OPENAI_API_KEY)",
            401 | 403 => " (check OPENAI_API_KEY)",
            400 | 404 | 422 if self.model.is_none() && said.contains("model") => " (pass --model)",
            400 | 422 if said.contains("reasoning_effort") => " (--field NAME=VALUE sets a field)",
            404 => " (check --model, and --base-url, which usually ends in /v1)",
            _ => "",
        };
        let is_passing = matches!(status.as_u16(), 408 | 409 | 429 | 500 | 502..);
        Failure {
            message: format!("{} answered {status}: {said}{hint}", self.place()),
            may_pass: is_passing && error["code"] != "insufficient_quota",
            retry_after: None,
        }
    }

    /// The address without a password or a query, where a secret may be.
    fn place(&self) -> String {
        let authority = self.url.authority().map_or("", |authority| authority.as_str());
        format!("{}{}", authority.rsplit('@').next().unwrap_or_default(), self.url.path())
    }
}

/// Reads `NAME=VALUE`.
pub(super) fn field(text: &str) -> Result<(String, Value), String> {
    let Some((name, value)) = text.split_once('=').filter(|(name, _)| !name.is_empty()) else {
        return Err("write it as NAME=VALUE, such as reasoning_effort=none".to_owned());
    };
    match (name, serde_json::from_str(value)) {
        ("model", _) => Err("--model names the model".to_owned()),
        ("messages" | "tools" | "tool_choice" | "stream", _) => {
            Err(format!("`ask` decides on `{name}` itself"))
        }
        (_, Err(error)) if value.starts_with(['{', '[']) => Err(format!("not JSON: {error}")),
        (_, parsed) => Ok((name.to_owned(), parsed.unwrap_or_else(|_| value.into()))),
    }
}

/// The client passes over a proxy that it cannot read, and would send the code past it.
fn check_proxy() -> Result<()> {
    let set = |name| Some((name, std::env::var_os(name).filter(|value| !value.is_empty())?));
    match PROXY_VARIABLES.into_iter().find_map(set) {
        // The value may hold a password.
        Some((name, value)) if value.to_str().is_none_or(|url| Proxy::new(url).is_err()) => {
            bail!(
                "{name} must be the URL of a proxy, such as http://HOST:PORT or socks5://HOST:PORT"
            )
        }
        _ => Ok(()),
    }
}

/// The failure that a body tells of, for the whole request or for its one choice.
fn error_in(body: &Value) -> Option<&Value> {
    let itself = if body["object"] == "error" { body } else { &Value::Null };
    let places = [&body["error"], &body[0]["error"], &body["choices"][0]["error"], itself];
    places.into_iter().find(|error| !error.is_null())
}

/// The status that an error gives itself, by number or by name.
fn status_in(error: &Value) -> Option<StatusCode> {
    let status = |given: &Value| {
        let word = given.as_str().map_or_else(|| given.to_string(), str::to_ascii_lowercase);
        match &*word {
            "resource_exhausted" | "too_many_requests" => Some(StatusCode::TOO_MANY_REQUESTS),
            _ if word.starts_with("rate_limit") => Some(StatusCode::TOO_MANY_REQUESTS),
            "overloaded_error" | "unavailable" => Some(StatusCode::SERVICE_UNAVAILABLE),
            "server_error" => Some(StatusCode::INTERNAL_SERVER_ERROR),
            _ => word.parse().ok().filter(|it: &StatusCode| (400..600).contains(&it.as_u16())),
        }
    };
    ["code", "status", "type"].into_iter().find_map(|field| status(&error[field]))
}

fn completions_url(base: &str) -> Result<Uri> {
    let (address, query) = base.split_at(base.find('?').unwrap_or(base.len()));
    let address = address.trim_end_matches('/').trim_end_matches("/chat/completions");
    let url = format!("{address}/chat/completions{query}").parse::<Uri>().ok();
    url.filter(|url| matches!(url.scheme_str(), Some("http" | "https"))).ok_or_else(|| {
        anyhow!("--base-url (or OPENAI_BASE_URL) must be a URL such as http://localhost:11434/v1")
    })
}

fn is_loopback(url: &Uri) -> bool {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// `Retry-After` holds seconds or a date. OpenAI adds a finer header of its own.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    let span = |name: &str, unit: f64| {
        Duration::try_from_secs_f64(header(name)?.parse::<f64>().ok()? * unit).ok()
    };
    span("retry-after-ms", 0.001).or_else(|| span("retry-after", 1.0)).or_else(|| {
        let date = httpdate::parse_http_date(header("retry-after")?).ok()?;
        Some(date.duration_since(SystemTime::now()).unwrap_or_default())
    })
}
