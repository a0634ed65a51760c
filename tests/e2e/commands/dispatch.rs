//! Which calls of a base may run a method, and so are among its callers.

use ctxgraph_tests::repo::{Repo, assert_has, assert_lacks};

use crate::repo;

/// `caller:line` for each call.
fn callers(repo: &Repo, symbol: &str) -> Vec<String> {
    let answer = repo.json(&["callers", symbol]);
    let sites = answer["calls"]["items"].as_array().unwrap().iter();
    let calls = |site: &serde_json::Value| -> Vec<String> {
        let caller = site["source"]["qualified_name"].as_str().unwrap();
        site["lines"].as_array().unwrap().iter().map(|line| format!("{caller}:{line}")).collect()
    };
    sites.flat_map(calls).collect()
}

#[test]
fn a_call_of_the_base_on_another_value_may_recurse_and_a_super_call_cannot() {
    let repo = repo(
        "
        --- sums.py
        class Term:
            def value(self): ...
        class Sum(Term):
            left: Term
            def value(self): return self.left.value()
        class Up(Term):
            def value(self): return super().value()
        class Named(Term):
            def value(self): return Term.value(self)
        --- sums.ts
        class Node { size(): number { return 1 } }
        class Pair extends Node {
          constructor(private left: Node) { super() }
          size() { return this.left.size() }
        }
        class Wrap extends Node { size() { return super.size() } }
        class Old extends Node { size() { return Node.prototype.size.call(this) } }
        ",
    );
    for method in ["Sum.value", "Up.value", "Named.value"] {
        assert_eq!(callers(&repo, method), ["Sum.value:5"], "{method}");
    }
    for method in ["Pair.size", "Wrap.size", "Old.size"] {
        assert_eq!(callers(&repo, method), ["Pair.size:4"], "{method}");
    }
    assert_eq!(callers(&repo, "Term.value"), ["Sum.value:5", "Up.value:7", "Named.value:9"]);
    assert_lacks(&repo.ok(&["callees", "Up.value", "--depth", "2"]), &["may run"]);
}

#[test]
fn a_super_call_may_run_a_sibling_and_a_class_in_a_variable_may_be_a_subclass() {
    let repo = repo(
        "
        --- a.py
        class Base:
            def save(self): ...
            @classmethod
            def make(cls): ...
        class Logged(Base):
            def save(self): super().save()
        class Cached(Base):
            def save(self): ...
            @classmethod
            def make(cls): ...
        class Apart(Base):
            def save(self): ...
        class Both(Logged, Cached): ...
        def named(): Base.make()
        def held(kind: type[Base]): kind.make()
        ",
    );
    assert_eq!(callers(&repo, "Cached.save"), ["Logged.save:6"]);
    assert_eq!(callers(&repo, "Apart.save"), [""; 0]);
    assert_eq!(callers(&repo, "Cached.make"), ["held:15"]);
}

#[test]
fn a_call_through_an_interface_of_the_standard_library_reaches_what_implements_all_of_it() {
    let repo = repo(
        r#"
        --- go.mod
        module shop
        --- till.go
        package shop
        type Till struct{}
        func (t *Till) Close() error { return nil }
        func (t *Till) Open() {}
        --- use.go
        package shop
        import "io"
        type Door interface { io.Closer; Open() }
        func Shut(c io.Closer) { c.Close() }
        func Lock(d Door) { d.Close() }
        func Drain(body io.ReadCloser) { body.Close() }
        "#,
    );
    assert_eq!(callers(&repo, "Till.Close"), ["Shut:4", "Lock:5"]);
    let text = repo.ok(&["callers", "Till.Close"]);
    assert_has(&text, &["2 through an interface or base", "Shut   through a base from outside"]);
    assert_has(&repo.ok(&["impact", "Till.Close"]), &["Shut"]);

    repo.replace(
        "till.go",
        "func (t *Till) Open() {}",
        "func (t *Till) Read(p []byte) (int, error) { return 0, nil }",
    );
    assert_eq!(callers(&repo, "Till.Close"), ["Shut:4", "Drain:6"]);
    let edges = repo.export().lines().filter(|line| line.contains(r#""type":"edge""#)).count();
    let counted = repo.json(&["info"])["edges"].take();
    assert_eq!(
        counted.as_object().unwrap().values().flat_map(|n| n.as_u64()).sum::<u64>(),
        edges as u64
    );
}

#[test]
fn a_call_on_a_declared_base_from_a_package_reaches_its_overrides() {
    let repo = repo(
        "
        --- jobs.py
        import sched
        from threading import Thread
        class Job(Thread): ...
        class Sweeper(Job):
            def run(self): ...
        class Bag(dict):
            def get(self, key): ...
        def now(job: Thread): job.run()
        def mine(job: Job): job.run()
        def other(clock: sched.scheduler): clock.run()
        def fresh(): Thread().run()
        def look(items: dict): items.get(1)
        def literal():
            items = {}
            items.get(1)
        --- package.json
        {\"dependencies\": {\"pipes\": \"1\"}}
        --- sink.ts
        import { Sink, Source } from 'pipes'
        class Log extends Sink { flush() {} }
        export function end(sink: Sink) { sink.flush() }
        export function stop(source: Source) { source.flush() }
        ",
    );
    assert_eq!(callers(&repo, "Sweeper.run"), ["now:8", "mine:9"]);
    assert_eq!(callers(&repo, "Bag.get"), ["look:12"]);
    assert_eq!(callers(&repo, "Log.flush"), ["end:3"]);
}
