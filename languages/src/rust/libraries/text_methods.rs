struct __Text;

impl __Text {
    fn as_ref(&self) -> str;
    fn as_str(&self) -> str;
    fn clone(&self) -> String;
    fn into(self) -> String;
    fn to_owned(&self) -> String;
    fn to_string(&self) -> String;
    fn trim_end_matches(&self, end: &str) -> str;
    fn trim_start_matches(&self, start: &str) -> str;
}
