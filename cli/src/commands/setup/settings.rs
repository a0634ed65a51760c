//! What the user wants in the config, from flags or from answers.

/// What to put in the config. `None` keeps what it says.
#[derive(Default)]
pub(super) struct Settings {
    pub(super) extensions: Option<Vec<String>>,
    pub(super) exclude: Option<Vec<String>>,
}

/// The items of some lists, without blanks or repeats. A comma in braces belongs to a glob.
pub(super) fn entries<'a>(lists: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let list = lists.into_iter().flat_map(|list| {
        let mut braces = 0;
        list.split(move |mark| {
            braces += i32::from(mark == '{') - i32::from(mark == '}');
            mark == ',' && braces <= 0
        })
    });
    let mut entries: Vec<String> = Vec::new();
    for entry in list.map(str::trim).filter(|entry| !entry.is_empty()) {
        if !entries.iter().any(|earlier| earlier == entry) {
            entries.push(entry.to_owned());
        }
    }
    entries
}
