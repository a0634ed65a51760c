//! What the fixtures cannot state: positions, regions, damage, and the cost of bad markup.

use ctxgraph_core::Language;
use ctxgraph_core::facts::{Facts, Position, RegionKind};

use super::Framework;
use crate::JavaScript;

const VUE: &str = r#"<template>
  <!-- größe note -->
  <p title="label" :a="größe &amp;&amp; total">é words {{ total /* aside */ }}</p>
  <job-card v-for="row in [1]" :max-lines="row" v-model="total" #default="{ a }" />
</template>
<script setup lang="ts" generic="T extends Map<1, 2>">
let größe = 1, total = 'text';
</script>
<style>p { color: v-bind('total') }</style>
"#;

const SVELTE: &str = r#"<script>let größe, total; $: twice = $total;</script>
{#each größe as { row }, i (row)}<Card {row} bind:value={total} class="é {i}" use:tip />{:else}é{/each}
{#await total then x}{@const y = `${x}}`}{/await}{#snippet cell(a)}{a}{/snippet}
"#;

const ANGULAR: &str = r#"import { Component } from "@angular/core";
@Component({ host: { "(a)": 'b(\'é\')' }, template: `é words
  <p *ngFor="let row of rows; index as i" #p [(a)]="total" (b)="delete(i)">{{ total | money: 1 }}</p>
  @if (a; as b) { {n, plural, =1 {é}} } @else { @let c = 1; } @for (a of b; track a) { }` })
export class Page {}
"#;

fn extract(path: &str, text: &str) -> Facts {
    let facts = JavaScript::default().extract(path, text).unwrap();
    facts.validate(text.lines().count() as u32).unwrap_or_else(|fault| panic!("{fault}: {text}"));
    facts
}

/// Where the last word of `context` starts.
fn position(text: &str, context: &str) -> Position {
    let word = context.trim_end_matches(|c: char| c.is_alphanumeric() || c == '-').len();
    let before = &text[..text.find(context).unwrap() + word];
    let column = before.len() - before.rfind('\n').map_or(0, |end| end + 1);
    Position { line: before.matches('\n').count() as u32 + 1, column: column as u32 }
}

fn region_at(facts: &Facts, at: Position) -> Option<RegionKind> {
    let region = facts.regions.iter().find(|region| (region.start..region.end).contains(&at));
    region.map(|region| region.kind)
}

#[test]
fn sites_stand_where_their_names_are_saved() {
    let vue = ["a=\"größe", "&amp; total", "{{ total", "<job-card", ":max-lines", "v-bind('total"];
    let svelte = ["each größe", "<Card", "bind:value", "value={total", "use:tip", "$total"];
    let angular = ["of rows", "]=\"total", "{{ total", "| money", "\"delete", "'b"];
    for (path, text, uses) in
        [("a.vue", VUE, vue), ("a.svelte", SVELTE, svelte), ("a.ts", ANGULAR, angular)]
    {
        let facts = extract(path, text);
        assert_eq!(facts.damage, [], "{path}");
        for context in uses {
            let at = position(text, context);
            assert!(facts.sites.iter().any(|site| site.position == at), "{context}");
            assert_eq!(region_at(&facts, at), None, "{context}");
        }
    }
}

#[test]
fn text_is_prose_and_a_variable_of_a_template_is_local() {
    let facts = extract("a.vue", VUE);
    let kind = |context| region_at(&facts, position(VUE, context));
    for context in ["größe note", "é words", "/* aside", "{ color"] {
        assert_eq!(kind(context), Some(RegionKind::Prose), "{context}");
    }
    assert_eq!([kind("\"label"), kind("'text")], [Some(RegionKind::Text); 2]);
    for context in ["for=\"row", "lines=\"row", "p title"] {
        assert!(facts.locals.contains(&position(VUE, context)), "{context}");
    }
    let bound = position(VUE, "model=\"total");
    assert!(facts.sites.iter().any(|site| site.position == bound && site.writes));
    assert_eq!(
        region_at(&extract("a.ts", ANGULAR), position(ANGULAR, "é words")),
        Some(RegionKind::Prose)
    );
}

#[test]
fn damage_names_the_broken_lines_and_makes_no_prose() {
    let lines =
        |facts: &Facts| facts.damage.iter().map(|d| (d.line, d.end_line)).collect::<Vec<_>>();
    let code = extract("a.vue", "<template>\n{{ a }}\n{{ b( }}\n{{ c }}\n</template>\n");
    assert_eq!(lines(&code), [(3, 3)]);
    let markup = extract("a.html", "<p>\n<a title=\"x>{{ save() }}<b id=\"y\">\n</a></p>\n");
    assert_eq!(lines(&markup), [(2, 2)]);
    assert_eq!(markup.regions, []);
    let pug = extract("a.vue", "<script></script>\n<template lang=\"pug\">\np\n</template>\n");
    assert_eq!(lines(&pug), [(2, 3)]);
}

#[test]
fn the_subject_of_a_message_may_start_with_any_letter() {
    let text = "<span>{éléments, plural, =0 {none} other {some}}</span>\n";
    let (facts, subject) = (extract("a.html", text), position(text, "{éléments"));
    assert!(facts.sites.iter().any(|site| site.position == subject));
    assert!(!facts.locals.contains(&subject));
}

#[test]
fn any_cut_or_splinter_gives_valid_facts() {
    const SPLINTERS: [&str; 10] = ["<", ">", "\"", "'", "{", "}", "(", "|", "`", "@"];
    for (path, text) in
        [("a.vue", VUE), ("a.svelte", SVELTE), ("a.ts", ANGULAR), ("a.html", ANGULAR)]
    {
        for (at, next) in text.char_indices() {
            extract(path, &text[..at]);
            // A letter of several bytes goes everywhere, as any slice could cut it in two.
            for splinter in [SPLINTERS[at % SPLINTERS.len()], "é"] {
                extract(path, &[&text[..at], splinter, &text[at + next.len_utf8()..]].concat());
            }
        }
    }
}

#[test]
fn what_is_never_closed_costs_in_proportion() {
    for framework in [Framework::Vue, Framework::Svelte, Framework::Angular] {
        for opener in
            ["<a b=\"{{", "<a v-if=\"b\">", "{{ ", "<!--", "{#if a}", "@if (a) {", "@if ("]
        {
            let text = format!("<template>{}", opener.repeat(100_000));
            let (_, translation) = super::translate(&text, framework, None);
            assert!(!translation.damage.is_empty(), "{opener}");
            assert!(translation.script.len() < 30 * text.len(), "{opener}");
        }
    }
}
