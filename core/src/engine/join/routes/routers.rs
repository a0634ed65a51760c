//! Finds all the prefixes under which a router is served, from what every file says about routers.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::engine::outline::routes::{Fragment, Part, RouterId, Spot, Tie};

/// How many paths one route may have, and how many routers one holder.
const MAX_WAYS: usize = 64;
/// How deep routers may lie within each other.
const MAX_DEPTH: usize = 48;

/// One way from the root of a server down to a router.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Way<'t> {
    pub(super) path: Vec<Fragment>,
    /// The file that mounts the outermost router. `None` if nothing mounts this one.
    pub(super) top: Option<usize>,
    /// See [`Tie::Within`]: the file that says so, the name, and the versions.
    pub(super) within: Option<(usize, &'t str, Option<&'t [String]>)>,
}

/// What a router is to the one above it.
#[derive(Clone, Copy)]
enum Above<'t> {
    Mount { on: &'t Spot, replaces: bool },
    Copy(RouterId),
}

/// What a holder is given, and the texts that the calls on the way give to other parameters.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Held<'t> {
    spot: Spot,
    texts: Vec<&'t (RouterId, Fragment)>,
}

type ByRouter<T> = FxHashMap<RouterId, Vec<T>>;

#[derive(Default)]
pub(super) struct Routers<'t> {
    above: ByRouter<(usize, Above<'t>)>,
    models: ByRouter<RouterId>,
    prefixes: ByRouter<&'t Fragment>,
    given: ByRouter<(&'t Spot, &'t [(RouterId, Fragment)])>,
    inherited: ByRouter<RouterId>,
    texts: ByRouter<&'t Fragment>,
    within: FxHashMap<RouterId, (usize, &'t str, Option<&'t [String]>)>,
    /// Each answer is empty while it is being worked out, which ends any cycle.
    held: FxHashMap<RouterId, Rc<[Held<'t>]>>,
    ways: FxHashMap<RouterId, Rc<[Way<'t>]>>,
    depth: usize,
}

impl<'t> Routers<'t> {
    pub(super) fn new(ties: &[(usize, &'t Tie)]) -> Self {
        fn add<T: PartialEq>(table: &mut ByRouter<T>, key: RouterId, value: T) {
            let row = table.entry(key).or_default();
            if row.len() < MAX_WAYS && !row.contains(&value) {
                row.push(value);
            }
        }
        let mut all = Self::default();
        for &(file, tie) in ties {
            match tie {
                Tie::Copy { router, model } => add(&mut all.models, *router, *model),
                Tie::Prefix { router, prefix } => add(&mut all.prefixes, *router, prefix),
                Tie::Holds { holder, spot, texts } => add(&mut all.given, *holder, (spot, texts)),
                Tie::Inherits { holder, calls } => add(&mut all.inherited, *holder, *calls),
                Tie::Gives { parameter, text } => add(&mut all.texts, *parameter, text),
                Tie::Within { router, application, versions } => {
                    all.within.insert(*router, (file, application, versions.as_deref()));
                }
                _ => {}
            }
        }
        let mut seen = BTreeSet::new();
        for &(file, tie) in ties.iter().filter(|(_, tie)| seen.insert(*tie)) {
            let (router, above) = match *tie {
                Tie::Mount { ref on, router, replaces } => (router, Above::Mount { on, replaces }),
                Tie::Copy { router, model } => (model, Above::Copy(router)),
                _ => continue,
            };
            for Held { spot, .. } in all.spots(&Spot::root(router)) {
                all.above.entry(spot.router).or_default().push((file, above));
            }
        }
        all
    }

    /// Whether anything gives a router to this holder, or mounts this router.
    pub(super) fn is_tied(&mut self, router: RouterId) -> bool {
        !self.held_by(router).is_empty()
            || self.above.contains_key(&router)
            || self.within.contains_key(&router)
    }

    /// The ways to a spot, with its own path at the end of each, and all arguments filled in.
    pub(super) fn ways_to(&mut self, spot: &Spot) -> Vec<Way<'t>> {
        let mut ways = self.unfilled_ways_to(spot);
        for _ in 0..MAX_DEPTH {
            let Some(parameter) = ways.iter().find_map(|way| first_argument(&way.path)) else {
                break;
            };
            let unknown = Fragment { parts: vec![Part::Unknown], is_regex: false };
            let texts = self.texts.get(&parameter).cloned().unwrap_or_else(|| vec![&unknown]);
            let filled = |way: &Way<'t>, text: &Fragment| {
                // A prefix that is only a parameter, which nothing fills, is most likely none.
                let is_lost = |at: usize| {
                    *text == unknown
                        && at + 1 < way.path.len()
                        && way.path[at].parts == [Part::Argument(parameter)]
                };
                let kept = way.path.iter().enumerate().filter(|(at, _)| !is_lost(*at));
                Way {
                    path: kept.map(|(_, it)| with_argument(it, parameter, text)).collect(),
                    ..*way
                }
            };
            ways = tidied(ways.iter().flat_map(|way| texts.iter().map(|it| filled(way, it))));
        }
        ways
    }

    fn unfilled_ways_to(&mut self, spot: &Spot) -> Vec<Way<'t>> {
        let mut ways = Vec::new();
        for Held { spot, .. } in self.spots(spot) {
            ways.extend(self.ways(spot.router).iter().map(|way| way.then(&spot.path)));
        }
        tidied(ways)
    }

    /// The same spot on each router that its holder is given, if it is on a holder.
    fn spots(&mut self, spot: &Spot) -> Vec<Held<'t>> {
        let below = |held: &Held<'t>| {
            let fill = |it: Fragment, (parameter, text): &&(RouterId, Fragment)| {
                with_argument(&it, *parameter, text)
            };
            let path = spot.path.iter().map(|it| held.texts.iter().fold(it.clone(), fill));
            Held { spot: held.spot.below(&path.collect::<Vec<_>>()), texts: held.texts.clone() }
        };
        match &*self.held_by(spot.router) {
            [] => vec![Held { spot: spot.clone(), texts: Vec::new() }],
            held => held.iter().map(below).collect(),
        }
    }

    fn held_by(&mut self, holder: RouterId) -> Rc<[Held<'t>]> {
        if let Some(known) = self.held.get(&holder) {
            return Rc::clone(known);
        }
        self.held.insert(holder, Rc::default());
        let mut held = Vec::new();
        self.deeper(|this| {
            for (spot, texts) in this.given.get(&holder).cloned().unwrap_or_default() {
                let outer = this.spots(spot).into_iter().filter(|it| it.spot.router != holder);
                held.extend(
                    outer.map(|it| Held { texts: texts.iter().chain(it.texts).collect(), ..it }),
                );
            }
            // Calls through an interface may mean other types, so they count only if they agree.
            for calls in this.inherited.get(&holder).cloned().unwrap_or_default() {
                let passed = this.held_by(calls);
                if held.is_empty() && passed.len() == 1 {
                    held.extend_from_slice(&passed);
                }
            }
        });
        let held: Rc<[Held<'t>]> = tidied(held).into();
        self.held.insert(holder, Rc::clone(&held));
        held
    }

    fn ways(&mut self, router: RouterId) -> Rc<[Way<'t>]> {
        if let Some(known) = self.ways.get(&router) {
            return Rc::clone(known);
        }
        self.ways.insert(router, Rc::default());
        let own = self.prefixes_of(router);
        let with_own = |way: Way<'t>| match &own[..] {
            [] => vec![way],
            own => own.iter().map(|&prefix| way.then(std::slice::from_ref(prefix))).collect(),
        };
        let mut ways = Vec::new();
        self.deeper(|this| {
            for (file, above) in this.above.get(&router).cloned().unwrap_or_default() {
                match above {
                    Above::Copy(copy) => ways.extend_from_slice(&this.ways(copy)),
                    Above::Mount { on, replaces } => {
                        for mut way in this.unfilled_ways_to(on) {
                            way.top.get_or_insert(file);
                            ways.extend(if replaces { vec![way] } else { with_own(way) });
                        }
                    }
                }
            }
        });
        // A function that makes a router may be called once to mount it, and once for a look at it.
        if ways.iter().any(|way| way.top.is_some()) {
            ways.retain(|way| way.top.is_some());
        } else if ways.is_empty() {
            ways = with_own(Way::default());
        }
        if let Some(&within) = self.within.get(&router) {
            ways.iter_mut().for_each(|way| way.within = Some(within));
        }
        let ways: Rc<[Way<'t>]> = tidied(ways).into();
        self.ways.insert(router, Rc::clone(&ways));
        ways
    }

    /// A router's own prefixes, or else those of its nearest model that has any.
    fn prefixes_of(&self, router: RouterId) -> Vec<&'t Fragment> {
        let mut line = vec![router];
        for next in 0..MAX_DEPTH {
            let Some(router) = line.get(next) else { break };
            if let Some(prefixes) = self.prefixes.get(router) {
                return prefixes.clone();
            }
            line.extend(self.models.get(router).into_iter().flatten());
        }
        Vec::new()
    }

    fn deeper(&mut self, work: impl FnOnce(&mut Self)) {
        if self.depth < MAX_DEPTH {
            self.depth += 1;
            work(self);
            self.depth -= 1;
        }
    }
}

impl Way<'_> {
    fn then(&self, more: &[Fragment]) -> Self {
        Self { path: [&self.path[..], more].concat(), ..*self }
    }
}

fn tidied<T: Ord>(all: impl IntoIterator<Item = T>) -> Vec<T> {
    all.into_iter().collect::<BTreeSet<T>>().into_iter().take(MAX_WAYS).collect()
}

fn first_argument(path: &[Fragment]) -> Option<RouterId> {
    path.iter().flat_map(|fragment| &fragment.parts).find_map(|part| match part {
        Part::Argument(parameter) => Some(*parameter),
        _ => None,
    })
}

/// A function that passes its own parameter on, and makes it longer, gives no more than this.
const MAX_PARTS: usize = 16;

fn with_argument(fragment: &Fragment, parameter: RouterId, text: &Fragment) -> Fragment {
    let mut filled = Fragment { parts: Vec::new(), is_regex: fragment.is_regex };
    for part in fragment.parts.iter().take(MAX_PARTS) {
        if *part != Part::Argument(parameter) {
            filled.push(part.clone());
            continue;
        }
        for given in &text.parts {
            filled.push(if given == part { Part::Unknown } else { given.clone() });
        }
    }
    filled
}
