//! Edges that follow from arguments stay fresh, although callers decide them and not the file itself.

use ctxgraph_tests::repo::Repo;
use fastrand::Rng;

use super::{settle, work};
use crate::repo;
use crate::scan::support::{assert_same_graph, clean_export};

const DESK: &str = "
    --- pens.py
    class Quill:
        def dip(self): ...
    class Brush:
        def dip(self): ...
    --- drawer.py
    class Drawer:
        def put(self, pen): pen.dip()
    --- desk.py
    from pens import Brush, Quill
    def fill(drawer): drawer.put(Quill())
    --- day.py
    from desk import fill
    from drawer import Drawer
    def day(): fill(Drawer())
    --- apart.py
    def other(pen): pen.dip()
    ";

/// The qualified names of the targets of all flow edges.
fn flows(repo: &Repo) -> Vec<String> {
    let export = repo.export();
    assert_same_graph(&export, &clean_export(repo), "after the edit");
    let rows = export.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let targets = rows.filter(|row| row["confidence"] == "flow").map(|row| row["target"].clone());
    targets.map(|id| id.as_str().unwrap().rsplit("::").next().unwrap().to_owned()).collect()
}

#[test]
fn an_edit_to_a_caller_resolves_the_files_whose_parameters_it_changes() {
    let repo = repo(DESK);
    settle(&repo);
    assert_eq!(flows(&repo), ["Drawer.put", "Quill.dip"]);

    repo.write("desk.py", format!("\n\n{}", repo.read("desk.py")));
    assert_eq!(work(&repo), (1, 1), "lines moved");
    repo.replace("desk.py", "Quill()", "Brush()");
    assert_eq!(work(&repo), (1, 2), "the caller, and the drawer that is given another pen");
    assert_eq!(flows(&repo), ["Drawer.put", "Brush.dip"]);

    repo.write("pens.py", format!("class Chalk: ...\n{}", repo.read("pens.py")));
    assert_eq!(work(&repo), (1, 1), "a definition before those that flow");
    assert_eq!(flows(&repo), ["Drawer.put", "Brush.dip"]);

    repo.remove("day.py");
    assert_eq!(work(&repo), (0, 2), "the two files that were given values");
    assert_eq!(flows(&repo), [""; 0]);
}

/// Four modules that pass objects to one another. In a line, `$n` is any module's number.
const LINES: &[&str] = &[
    "class T:\n    def go(self, x): x.go(m$n.T())",
    "class T(m$n.T):\n    def go(self, x): m$n.f(x.make())",
    "class T:\n    def __init__(self, x): self.x = x\n    def go(self, y): self.x.go(y)",
    "class T:\n    def make(self): return m$n.T(self)\n    def go(self, x): x.make()",
    "def f(x): x.go(m$n.T())",
    "def f(x): m$n.g(x)",
    "def g(x): return x.make().go(x)",
    "def g(xs):\n    for x in xs: m$n.f(x)",
    "m$n.f(m$n.T(m$n.T()))",
    "m$n.g([m$n.T()])",
    "m$n.T().go(m$n.T())",
];

/// `CHURN_SEEDS=500` searches further.
#[test]
fn after_any_edits_flow_equals_that_of_a_clean_build() {
    let seeds = std::env::var("CHURN_SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    let mut edges = 0;
    for seed in 0..seeds {
        let (repo, mut rng) = (repo(""), Rng::with_seed(seed));
        let line = |rng: &mut Rng| {
            let mut line = LINES[rng.usize(..LINES.len())].to_owned();
            while line.contains("$n") {
                line = line.replacen("$n", &rng.u8(..4).to_string(), 1);
            }
            line
        };
        let mut modules: [[String; 7]; 4] =
            std::array::from_fn(|_| std::array::from_fn(|_| line(&mut rng)));
        let write = |number: usize, lines: &[String]| {
            let text = format!("import m0, m1, m2, m3\n{}\n", lines.join("\n"));
            repo.write(&format!("m{number}.py"), text);
        };
        modules.iter().enumerate().for_each(|(number, lines)| write(number, lines));
        for _ in 0..30 {
            edges += flows(&repo).len();
            let number = rng.usize(..4);
            modules[number][rng.usize(..7)] = line(&mut rng);
            write(number, &modules[number]);
        }
    }
    assert!(edges as u64 > 30 * seeds, "the model has only {edges} flow edges in all its states");
}
