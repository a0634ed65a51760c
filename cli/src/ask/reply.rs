//! Reads a chat completion, with the liberties that compatible servers take: no ids on calls,
//! arguments as an object, content in parts.

use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::text::clipped;

/// What a reasoning model needs to see again in the next request.
const ECHOED: [&str; 2] = ["reasoning_content", "reasoning_details"];

pub(super) struct Reply {
    pub(super) text: String,
    pub(super) calls: Vec<Call>,
    pub(super) ending: Ending,
    pub(super) usage: Option<Usage>,
    /// For the history, in the protocol's strict form whatever the model wrote.
    pub(super) message: Value,
}

pub(super) struct Call {
    pub(super) id: String,
    pub(super) name: String,
    /// The error is for the model.
    pub(super) arguments: Result<Map<String, Value>, String>,
}

#[derive(PartialEq, Eq)]
pub(super) enum Ending {
    Finished,
    CutShort,
    Filtered,
    Refused,
    /// With the server's own word for it, such as `error`.
    BrokenOff(String),
}

impl Ending {
    /// Servers keep inventing words for a failure, so a reply is finished only by a known one.
    fn parse(finish_reason: &Value) -> Self {
        let word = finish_reason.as_str().unwrap_or_default();
        match &*word.to_ascii_lowercase() {
            "" | "stop" | "stop_sequence" | "end_turn" | "eos" | "eos_token" | "complete" => {
                Self::Finished
            }
            "tool_calls" | "tool_call" | "tool_use" | "function_call" => Self::Finished,
            "length" | "max_tokens" | "model_length" => Self::CutShort,
            "content_filter" | "safety" => Self::Filtered,
            "refusal" => Self::Refused,
            _ => Self::BrokenOff(clipped(word, 60)),
        }
    }

    /// `None` if the reply is whole.
    pub(super) fn trouble(&self) -> Option<String> {
        Some(match self {
            Self::Finished => return None,
            Self::CutShort => "the reply was cut short at the model's token limit".to_owned(),
            Self::Filtered => "the endpoint's content filter stopped the reply".to_owned(),
            Self::Refused => "the model refused to answer".to_owned(),
            Self::BrokenOff(word) => format!("the endpoint broke off the reply with `{word}`"),
        })
    }
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Usage {
    pub(super) prompt_tokens: u64,
    pub(super) completion_tokens: u64,
}

impl Usage {
    pub(super) fn add(&mut self, more: Self) {
        self.prompt_tokens = self.prompt_tokens.saturating_add(more.prompt_tokens);
        self.completion_tokens = self.completion_tokens.saturating_add(more.completion_tokens);
    }

    fn parse(usage: &Value) -> Option<Self> {
        Some(Self {
            prompt_tokens: usage["prompt_tokens"].as_u64()?,
            completion_tokens: usage["completion_tokens"].as_u64()?,
        })
    }
}

impl Reply {
    /// `serial` keeps the ids that are made up here apart from those of other replies.
    pub(super) fn parse(completion: &Value, serial: usize) -> Result<Self> {
        let choice = &completion["choices"][0];
        let given = &choice["message"];
        if !given.is_object() {
            bail!("the reply is no chat completion: {}", clipped(&completion.to_string(), 200));
        }
        let refusal = given["refusal"].as_str().filter(|refusal| !refusal.is_empty());
        let text = refusal.map_or_else(|| text_of(&given["content"]), str::to_owned);
        let ending =
            refusal.map_or_else(|| Ending::parse(&choice["finish_reason"]), |_| Ending::Refused);
        let written = given["tool_calls"].as_array().into_iter().flatten().enumerate();
        let (calls, echoes): (Vec<_>, Vec<_>) = written
            .map(|(index, call)| Call::parse(call, format!("call_{serial}_{index}")))
            .unzip();

        let content = Some(&text).filter(|text| !text.is_empty());
        let mut message = json!({"role": "assistant", "content": content});
        if !calls.is_empty() {
            message["tool_calls"] = echoes.into();
            for field in ECHOED.into_iter().filter(|field| !given[field].is_null()) {
                message[field] = given[field].clone();
            }
        }
        Ok(Self { text, calls, ending, usage: Usage::parse(&completion["usage"]), message })
    }
}

impl Call {
    /// The call, and its entry in the history. Servers parse the history's arguments, so broken
    /// ones are not sent back.
    fn parse(given: &Value, spare_id: String) -> (Self, Value) {
        let id = given["id"].as_str().filter(|id| !id.is_empty()).map_or(spare_id, str::to_owned);
        let name = given["function"]["name"].as_str().filter(|name| !name.is_empty());
        let name = name.unwrap_or("unnamed").to_owned();
        let arguments = arguments_of(&given["function"]["arguments"]);
        let written = Value::from(arguments.clone().unwrap_or_default()).to_string();
        let function = json!({"name": name, "arguments": written});
        let mut echo = json!({"id": id, "type": "function", "function": function});
        if let Some(signature) = given.get("extra_content") {
            echo["extra_content"] = signature.clone();
        }
        (Self { id, name, arguments }, echo)
    }
}

fn arguments_of(given: &Value) -> Result<Map<String, Value>, String> {
    match given {
        Value::Null => Ok(Map::new()),
        Value::Object(arguments) => Ok(arguments.clone()),
        Value::String(text) if text.trim().is_empty() => Ok(Map::new()),
        Value::String(text) => serde_json::from_str(text).map_err(|error| {
            format!("the arguments must be one JSON object ({error}): {}", clipped(text, 200))
        }),
        _ => Err("the arguments must be one JSON object".to_owned()),
    }
}

fn text_of(content: &Value) -> String {
    match content {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        other => other.as_str().unwrap_or_default().to_owned(),
    }
}
