//! The names of tags and attributes.

/// The elements of HTML and the usual ones of SVG and MathML, in lower case.
const NATIVE: &str = "a abbr address animate animatemotion animatetransform area article aside \
    audio b base bdi bdo blockquote body br button canvas caption circle cite clippath code col \
    colgroup data datalist dd defs del desc details dfn dialog div dl dt ellipse em embed feblend \
    fecolormatrix fecomposite fedropshadow feflood fegaussianblur femerge femergenode feoffset \
    fieldset figcaption figure filter footer foreignobject form g h1 h2 h3 h4 h5 h6 head header \
    hgroup hr html i iframe image img input ins kbd label legend li line lineargradient link main \
    map mark marker mask math menu meta metadata meter mfrac mi mn mo mrow msqrt msub msup nav \
    noscript object ol optgroup option output p param path pattern picture polygon polyline pre \
    progress q radialgradient rect rp rt ruby s samp script search section select set slot small \
    source span stop strong style sub summary sup svg switch symbol table tbody td template text \
    textarea textpath tfoot th thead time title tr track tspan u ul use var video view wbr";

/// `button` is the browser's, but `Button` is not.
pub(super) fn is_native(tag: &str) -> bool {
    static SORTED: std::sync::LazyLock<Vec<&str>> =
        std::sync::LazyLock::new(|| NATIVE.split(' ').collect());
    tag.starts_with(char::is_lowercase) && SORTED.binary_search(&&*tag.to_lowercase()).is_ok()
}

/// `max-URL-length` gives `maxURLLength`: only the letter after a hyphen changes, as in Vue.
pub(in crate::javascript) fn camel_case(name: &str) -> String {
    let (first, rest) = name.split_once('-').unwrap_or((name, ""));
    first.to_owned() + &pascal_case(rest)
}

pub(in crate::javascript) fn pascal_case(name: &str) -> String {
    let mut joined = String::with_capacity(name.len());
    for mut word in name.split('-').map(str::chars) {
        joined.extend(word.next().into_iter().flat_map(char::to_uppercase));
        joined.push_str(word.as_str());
    }
    joined
}
