//! Unsaved buffers, changes on disk, and the ways to count characters.

use serde_json::{Value, json};

use super::editor::Editor;
use super::navigation::FILES;
use crate::repo;

#[test]
fn unsaved_buffers_count_until_they_are_closed_and_never_reach_the_index() {
    let repo = repo(FILES);
    let saved = repo.export();
    let mut editor = Editor::start(&repo);
    editor.open("store.py", &repo.read("store.py"));
    editor.open("new file.py", "from store import Decoy\nDecoy().put(1)\n");
    let uses = |editor: &mut Editor| editor.find("references", "api.py", "decoy.‸put");
    assert_eq!(uses(&mut editor), ["api.py:3 put", "new file.py:2 put"]);

    editor.edit("store.py", "class Decoy", "# 😀\r\n\r\nclass Decoy");
    assert_eq!(editor.find("definition", "api.py", "decoy.‸put"), ["store.py:11 put"]);
    editor.edit("new file.py", "Decoy().", "\n'😀é'; Decoy().");
    assert_eq!(uses(&mut editor), ["api.py:3 put", "new file.py:3 put"]);
    editor.edit("new file.py", "put(1)", "take(1)");
    assert_eq!(uses(&mut editor), ["api.py:3 put"]);
    assert_eq!(repo.export(), saved);

    editor.close("store.py");
    assert_eq!(editor.find("definition", "api.py", "decoy.‸put"), ["store.py:9 put"]);
}

#[test]
fn a_change_on_disk_counts_unless_a_buffer_hides_it() {
    let repo = repo(FILES);
    let mut editor = Editor::start(&repo);
    editor.open("api.py", &repo.read("api.py"));
    assert_eq!(editor.find("definition", "api.py", "store.‸put"), ["store.py:2 put"]);
    repo.replace("store.py", "class Store", "\nclass Store");
    repo.write("api.py", "");
    assert_eq!(editor.find("definition", "api.py", "store.‸put"), ["store.py:3 put"]);
}

#[test]
fn a_half_typed_line_leaves_the_rest_of_its_file() {
    let repo = repo(FILES);
    let mut editor = Editor::start(&repo);
    editor.open("api.py", &repo.read("api.py"));
    editor.edit("api.py", "handle(None, None)", "handle(None, store.");
    assert_eq!(editor.find("definition", "api.py", "decoy.‸put"), ["store.py:9 put"]);
}

#[test]
fn positions_are_in_the_first_encoding_that_the_editor_offers() {
    let repo = repo("");
    repo.write("a.py", "\u{feff}x = '😀é'; größe = 1\r\ny = '😀😀'; print(größe)\r\n");
    let cases = [
        (json!(["utf-7", "utf-8", "utf-16"]), "utf-8", 22, [14, 21]),
        (json!(["utf-32"]), "utf-32", 16, [10, 15]),
        (Value::Null, "utf-16", 18, [11, 16]),
    ];
    for (offered, chosen, used_at, defined_at) in cases {
        let general = json!({"general": {"positionEncodings": offered}});
        let (mut editor, capabilities) = Editor::with(&repo, json!({"capabilities": general}));
        assert_eq!(capabilities["positionEncoding"], chosen);
        let mut definition = |character: u32| {
            let mut params = editor.document("a.py");
            params["position"] = json!({"line": 1, "character": character});
            editor.ok("textDocument/definition", params)[0]["range"].clone()
        };
        let range = definition(used_at);
        assert_eq!([&range["start"]["character"], &range["end"]["character"]], defined_at);
        assert_eq!(definition(used_at - 1), Value::Null, "{chosen}");
    }
}
