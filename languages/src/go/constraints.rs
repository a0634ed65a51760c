//! Turns a file's name and build constraints into the set of builds that include it.
//!
//! The builds are fixed, so that the answer depends on no other file and on no host. A set of
//! builds is a mask, and so a constraint is evaluated for all of them at once.

use std::ops::Range;

/// Build `n` is for the `n`th of these. The first is the default.
#[rustfmt::skip]
const PLATFORMS: [(&str, &str); 48] = [
    ("linux", "amd64"), ("linux", "arm64"), ("darwin", "arm64"), ("darwin", "amd64"),
    ("windows", "amd64"), ("windows", "arm64"), ("freebsd", "amd64"), ("openbsd", "amd64"),
    ("netbsd", "amd64"), ("dragonfly", "amd64"), ("solaris", "amd64"), ("illumos", "amd64"),
    ("aix", "ppc64"), ("plan9", "amd64"), ("js", "wasm"), ("wasip1", "wasm"),
    ("android", "arm64"), ("ios", "arm64"), ("zos", "s390x"), ("linux", "386"),
    ("linux", "arm"), ("linux", "loong64"), ("linux", "mips"), ("linux", "mipsle"),
    ("linux", "mips64"), ("linux", "mips64le"), ("linux", "ppc64"), ("linux", "ppc64le"),
    ("linux", "riscv64"), ("linux", "s390x"), ("windows", "386"), ("windows", "arm"),
    ("freebsd", "386"), ("freebsd", "arm"), ("freebsd", "arm64"), ("openbsd", "386"),
    ("openbsd", "arm"), ("openbsd", "arm64"), ("netbsd", "arm"), ("netbsd", "arm64"),
    ("plan9", "386"), ("plan9", "arm"),
    // With cgo.
    ("linux", "amd64"), ("darwin", "arm64"), ("windows", "amd64"),
    // Before any release that a tag names.
    ("linux", "amd64"),
    // With cgo and every custom tag.
    ("darwin", "arm64"), ("windows", "amd64"),
];
const CGO: u64 = 0b111 << 42 | EVERY_TAG;
const OLD_RELEASE: u64 = 1 << 45;
/// The remaining builds are for the default platform. A custom tag is set in the one of these
/// that its name hashes to, and in the last build, which has them all.
const ONE_TAG: Range<u32> = 48..63;
const EVERY_TAG: u64 = 0b11 << 46 | 1 << 63;

const UNIX: &[&str] = &[
    "aix",
    "android",
    "darwin",
    "dragonfly",
    "freebsd",
    "illumos",
    "ios",
    "linux",
    "netbsd",
    "openbsd",
    "solaris",
];
/// Systems and processors that a file's name may hold, but that no build here is for.
const OTHER_SYSTEMS: &str = "hurd nacl";
const OTHER_PROCESSORS: &str =
    "amd64p32 arm64be armbe mips64p32 mips64p32le ppc riscv s390 sparc sparc64";
const MAX_NESTING: u32 = 100;

/// The builds that include a file, given its name and the comments above its package clause.
pub(super) fn builds<'a>(name: &str, header: impl Iterator<Item = &'a str> + Clone) -> u64 {
    if name.starts_with(['_', '.']) {
        return 0;
    }
    let modern = header.clone().find_map(|line| directive(line.trim().strip_prefix("//go:build")?));
    let constrained = match modern {
        Some(expression) => Expression { rest: expression, depth: 0 }.any(),
        None => header.filter_map(legacy_line).fold(u64::MAX, |all, line| all & line),
    };
    constrained & by_name(name)
}

fn directive(rest: &str) -> Option<&str> {
    rest.strip_prefix([' ', '\t'])
}

/// `// +build a,b c` means `a && b || c`.
fn legacy_line(line: &str) -> Option<u64> {
    let options = directive(line.trim().strip_prefix("//")?.trim_start().strip_prefix("+build")?)?;
    let term = |term: &str| term.strip_prefix('!').map_or_else(|| tag(term), |name| !tag(name));
    let option = |option: &str| option.split(',').map(term).fold(u64::MAX, |all, one| all & one);
    Some(options.split_whitespace().map(option).fold(0, |any, one| any | one))
}

fn by_name(name: &str) -> u64 {
    let stem = name.split('.').next().unwrap_or(name);
    let stem = stem.strip_suffix("_test").unwrap_or(stem);
    let Some((_, suffixes)) = stem.split_once('_') else { return u64::MAX };
    let mut suffixes = suffixes.rsplit('_');
    let last = suffixes.next().unwrap_or("");
    match processor(last) {
        Some(builds) => builds & suffixes.next().and_then(system).unwrap_or(u64::MAX),
        None => system(last).unwrap_or(u64::MAX),
    }
}

fn matching(holds: impl Fn(&str, &str) -> bool) -> u64 {
    let platform = |build: usize| PLATFORMS.get(build).unwrap_or(&PLATFORMS[0]);
    let included = (0..64).filter(|&build| holds(platform(build).0, platform(build).1));
    included.fold(0, |mask, build| mask | 1 << build)
}

fn system(name: &str) -> Option<u64> {
    let builds = matching(|os, _| {
        os == name
            || matches!(
                (os, name),
                ("android", "linux") | ("ios", "darwin") | ("illumos", "solaris")
            )
    });
    (builds != 0 || OTHER_SYSTEMS.split(' ').any(|other| other == name)).then_some(builds)
}

fn processor(name: &str) -> Option<u64> {
    let builds = matching(|_, arch| arch == name);
    (builds != 0 || OTHER_PROCESSORS.split(' ').any(|other| other == name)).then_some(builds)
}

fn tag(name: &str) -> u64 {
    match name {
        "ignore" | "gccgo" => 0,
        "gc" => u64::MAX,
        "cgo" => CGO,
        "unix" => matching(|os, _| UNIX.contains(&os)),
        _ if name.starts_with("go1.") => !OLD_RELEASE,
        _ => system(name).or_else(|| processor(name)).unwrap_or_else(|| custom(name)),
    }
}

fn custom(name: &str) -> u64 {
    let hash =
        name.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(131).wrapping_add(byte.into()));
    1 << (ONE_TAG.start + hash % ONE_TAG.len() as u32) | EVERY_TAG
}

/// What is left to read of a `//go:build` line.
struct Expression<'a> {
    rest: &'a str,
    depth: u32,
}

impl Expression<'_> {
    fn any(&mut self) -> u64 {
        let mut builds = self.all();
        while self.eat("||") {
            builds |= self.all();
        }
        builds
    }

    fn all(&mut self) -> u64 {
        let mut builds = self.operand();
        while self.eat("&&") {
            builds &= self.operand();
        }
        builds
    }

    fn operand(&mut self) -> u64 {
        let mut flip = 0;
        while self.eat("!") {
            flip = !flip;
        }
        if self.depth < MAX_NESTING && self.eat("(") {
            self.depth += 1;
            let builds = self.any();
            self.depth -= 1;
            self.eat(")");
            return builds ^ flip;
        }
        let end = self.rest.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
        let (name, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        tag(name) ^ flip
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(name: &str, header: &str) -> u64 {
        builds(name, header.lines())
    }

    #[test]
    fn a_name_constrains_only_after_its_first_word() {
        assert_eq!(of("windows.go", ""), u64::MAX);
        assert_eq!(of("file_unix.go", ""), u64::MAX);
        assert_eq!(of("a_windows_test.go", ""), of("a.go", "//go:build windows"));
        assert_eq!(of("a_linux_arm64.go", ""), of("a.go", "//go:build linux && arm64"));
        assert_eq!(of("_a.go", ""), 0);
        assert_eq!(of("a_sparc64.go", ""), 0);
    }

    #[test]
    fn both_syntaxes_agree_and_the_newer_wins() {
        let modern = of("a.go", "//go:build (linux && !386 || darwin) && !purego");
        assert_eq!(of("a.go", "// +build linux,!386 darwin\n// +build !purego"), modern);
        assert_eq!(of("a.go", "// +build windows\n//go:build linux"), of("a_linux.go", ""));
    }

    #[test]
    fn the_default_build_is_linux_amd64_without_tags() {
        for holds in ["linux", "amd64", "unix", "gc", "go1.21", "!cgo", "!integration"] {
            assert_eq!(of("a.go", &format!("//go:build {holds}")) & 1, 1, "{holds}");
        }
    }

    #[test]
    fn common_constraints_have_a_build_that_their_opposite_is_not_in() {
        for line in ["windows && e2e", "a && b", "cgo && darwin", "!go1.18", "race", "js && wasm"] {
            let builds = of("a.go", &format!("//go:build {line}"));
            assert!(builds != 0 && builds & 1 == 0, "{line}");
            assert_eq!(of("a.go", &format!("//go:build !({line})")), !builds, "{line}");
        }
    }

    #[test]
    fn endless_parentheses_do_not_overflow_the_stack() {
        assert_eq!(of("a.go", &format!("//go:build ignore && {}", "(!".repeat(1_000_000))), 0);
    }
}
