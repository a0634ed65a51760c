//! What the commands make of overloads, constructors, modules and Java's conventions.

use ctxgraph_tests::repo::{assert_has, assert_lacks};

use crate::repo;

const SHOP: &str = r#"
    --- src/main/java/shop/Jar.java
    package shop;
    public class Jar {
        int size;
        public Jar() {}
        public Jar(int size) { this.size = size; }
        /** See fill. */
        public void fill(int count) { size++; }
        public void fill(String name, int... counts) { int fill = 0; log("cannot fill the jar " + fill); }
        private void log(String text) { new java.util.ArrayList<String>().add(text); }
        private void forgotten() {}
        private Object readResolve() { return this; }
        public int getSize() { return size; }
        void add() {}
    }
    --- src/main/java/shop/Main.java
    package shop;
    public class Main {
        public static void main(String[] args) { byCount(); byName(); }
        static void byCount() { new Jar(1).fill(2); }
        static void byName() { new Jar().fill("plum"); new Jar().add(); }
    }
    --- src/test/java/shop/JarTest.java
    package shop;
    import org.junit.jupiter.api.*;
    class JarTest {
        @BeforeEach void prepare() { Main.byCount(); }
        @Test void fills() {}
        @Nested class Inner { @ParameterizedTest void fillsToo(int n) {} }
        void helper() {}
    }
"#;

#[test]
fn an_overload_is_named_by_its_types_in_any_spelling() {
    let repo = repo(SHOP);
    let both = repo.run(&["callers", "Jar.fill"]).stderr;
    assert_has(&both, &["ambiguous", "Jar.fill(int)", "Jar.fill(String,int[])"]);
    for name in ["Jar.fill(String,int[])", "fill(String, int...)", "shop.Jar#fill(String,int[])"] {
        let answer = repo.ok(&["callers", name]);
        assert_has(&answer, &["method Jar.fill(String name, int... counts)", "Main.byName"]);
        assert_lacks(&answer, &["byCount"]);
    }
    assert_has(&repo.ok(&["callers", "log(String)"]), &["1 call"]);
}

#[test]
fn the_name_of_a_class_means_the_class_and_all_its_constructors() {
    let repo = repo(SHOP);
    assert_has(&repo.ok(&["callers", "Jar"]), &["class Jar", "byCount", "byName"]);
    let one = repo.ok(&["callers", "Jar(int)"]);
    assert_has(&one, &["1 call", "byCount", "nothing is open"]);
    assert_lacks(&one, &["byName"]);
}

#[test]
fn comments_strings_locals_and_calls_into_the_jdk_leave_nothing_open() {
    let repo = repo(SHOP);
    assert_has(&repo.ok(&["callers", "fill(int)"]), &["nothing is open"]);
    assert_has(&repo.ok(&["callers", "Jar.add"]), &["1 call", "nothing is open"]);
    assert_has(&repo.ok(&["usedby", "Jar.size"]), &["3 uses", "2 writes", "nothing is open"]);
}

#[test]
fn tests_entry_points_and_hooks_are_known() {
    let repo = repo(SHOP);
    let unused = repo.ok(&["unused", "--public"]);
    assert_has(&unused, &["1 unused definition", "Jar.forgotten"]);
    let impact = repo.ok(&["impact", "fill(int)"]);
    assert_has(&impact, &["2 tests", "JarTest.fills", "Inner.fillsToo"]);
    assert_lacks(&impact, &["helper"]);
    assert_has(&repo.ok(&["overview"]), &["Entry points: src/main/java/shop/Main.java"]);
}

#[test]
fn an_update_follows_a_new_overload_and_a_changed_dependency() {
    let pom = |name: &str, dependency: &str| {
        let dependency = format!("<dependency><artifactId>{dependency}</artifactId></dependency>");
        format!(
            "\u{feff}<project>\r\n<artifactId>{name}</artifactId><dependencies>{dependency}</dependencies></project>"
        )
    };
    let repo = repo("");
    for module in ["old", "new"] {
        repo.write(&format!("{module}/pom.xml"), pom(module, "junit"));
        let util = "package shop; public class Util { public static void go(long n) {} }";
        repo.write(&format!("{module}/src/main/java/shop/Util.java"), util);
    }
    repo.write("web/pom.xml", pom("web", "old"));
    let app = "class App { void run() { shop.Util x; Base.util().go(1); } }";
    repo.write("web/src/main/java/App.java", app);
    let base = "import shop.Util; class Base { static Util util() { return null; } }";
    repo.write("web/src/main/java/Base.java", base);
    let callers = |name: &str| repo.ok(&["callers", name]);
    assert_has(&callers("old::Util.go"), &["1 call", "App.run"]);

    repo.write("web/pom.xml", pom("web", "new"));
    assert_has(&callers("new::Util.go"), &["1 call", "App.run"]);
    repo.replace(
        "new/src/main/java/shop/Util.java",
        "{} }",
        "{} public static void go(int n) {} }",
    );
    assert_has(&callers("go(int)"), &["1 call", "App.run"]);
    let updated = repo.export();
    repo.ok(&["build", "--full"]);
    assert_eq!(repo.export(), updated);

    repo.write("web/pom.xml", "<project>\n<artifactId web");
    assert_has(&repo.ok(&["info", "--skipped"]), &["web/pom.xml"]);
}

/// A file has a limited number of steps, so comparing each call with all overloads would run out.
#[test]
fn each_of_thousands_of_overloads_is_found() {
    const COUNT: usize = 2000;
    let all = |line: &dyn Fn(usize) -> String| (0..COUNT).map(line).collect::<String>();
    let methods = all(&|n| format!("public void visit(int depth, T{n} it) {{}}\n"));
    let repo = repo("");
    repo.write("Visitor.java", format!("class Visitor {{\n{methods}}}"));
    repo.write("Printer.java", format!("class Printer extends Visitor {{\n{methods}}}"));
    let class = |n| format!("class T{n} {{ void accept(Printer p) {{ p.visit(0, this); }} }}\n");
    repo.write("Types.java", all(&class));
    let export = repo.export();
    for kind in ["calls", "overrides"] {
        let sure = format!(r#""kind":"{kind}","confidence":"resolved""#);
        assert_eq!(export.matches(&sure).count(), COUNT, "{kind}");
    }
    assert_has(
        &export,
        &[r#"T1999.accept","target":"func:Printer.java::Printer.visit(int,T1999)""#],
    );
}
