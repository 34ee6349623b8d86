//! Random edits, commands, outside changes and reverts, each compared with a cold `tsc`.
//!
//! `TOOLRAIL_SEED` and `TOOLRAIL_STEPS` play other and longer sequences.

use std::process::Command;

use toolrail_settings::Positive;
use toolrail_typecheck::TypeCheckSettings;

use crate::support::*;

/// Each file's lines. A line is one of the forms that `¦` separates, at first the first.
const FILES: [(&str, &str); 11] = [
    ("src/env.d.ts", "declare const MODE: 'dev' | 'prod';¦declare const MODE: number;¦export {};"),
    ("src/limits.json", r#"{ "max": 1 }¦{ "max": "1" }¦{ "min": 1 }"#),
    ("src/model.ts", "\
export interface Item { id: number; name: string }¦export interface Item { id: string; name: string }¦export interface Item { id: number }
export enum Size { Small, Large }¦export enum Size { Small }¦export const enum Size { Small, Large = 'l' }
export type Pair<T> = [T, T];¦export type Pair<T> = [T];¦type Pair<T> = [T, T];"),
    ("src/math.ts", "\
const base = () => 1;¦const base = () => '1';¦const base = () => 2;
export function one() { return base(); }¦export function one() { base(); }¦export function one(): number { return base(); }
export function add(a: number, b: number): number { return a + b; }¦export function add(a: number): number { return a + b; }¦export function add(a: number, b: number): number { return `${a}`; }
export default 5;¦export default 'five';¦"),
    ("src/store.ts", "\
import { Size, type Item } from './model';¦import { Size } from './model';
import * as math from './math';¦import * as math from './index';
export class Store { items: Item[] = []; first() { return this.items[0]; } }¦export class Store { private items: Item[] = []; first() { return this.items[0]; } }¦export class Store { items: Item[] = []; first() { return 0; } }
export const count = math.one();¦export const count = Size.Large;¦export const count = math.add(1, 2);"),
    ("src/index.ts", "\
export * from './math';¦export { one } from './math';¦
export * as model from './model';¦export type * as model from './model';
export { Store as Shop, count } from './store';¦export { Store as Shop } from './store';"),
    ("src/more.ts", "\
export {};
declare module './model' { interface Item { tag?: string } }¦declare module './model' { interface Item { tag: string } }¦declare module './model' { interface Item { id: boolean } }¦"),
    ("outside/helper.ts", "export const help = (text: string) => text;¦export const help = (text: number) => text;¦export const help: number = '';"),
    ("src/app.ts", "\
import { Shop, add, count, model } from '@/index';
import { help } from '../outside/helper';¦const help = (text: string) => text;
export const id: number = new Shop().first().id;¦export const id: number = new Shop().items.length;
export const total = add(count, 1);¦export const total = help('');
export const size = () => model.Size.Large;¦export const size = () => MODE === 'dev';"),
    ("src/view.ts", "\
import five from './math';
import limits from './limits.json';
import { total } from './app';
export const item: import('./model').Item = { id: 1, name: '' };¦export const item: import('./model').Pair<1> = [1, 1];
export const sum = five * limits.max;¦export const sum = total * 2;
export const lazy = () => import('./store').then((store): number => store.count);¦"),
    ("src/script.ts", "const isDev = MODE === 'dev';¦const isDev: string = 1;¦const MODE = 1;"),
];

/// A file as the form of each line and the comments above them, or missing.
#[derive(Clone, PartialEq)]
struct File {
    exists: bool,
    comments: usize,
    forms: Vec<usize>,
}

type State = Vec<File>;

fn forms(file: usize) -> Vec<Vec<&'static str>> {
    FILES[file].1.lines().map(|line| line.split('¦').collect()).collect()
}

fn render(file: usize, state: &File) -> Option<String> {
    let lines = forms(file)
        .into_iter()
        .zip(&state.forms)
        .map(|(forms, &form)| format!("{}\n", forms[form]));
    state.exists.then(|| "// 😀\n".repeat(state.comments) + &lines.collect::<String>())
}

fn mutate(state: &mut State, start: &State, random: &mut fastrand::Rng) {
    let index = random.usize(..FILES.len());
    let (file, forms) = (&mut state[index], forms(index));
    let line = random.usize(..forms.len());
    match random.u8(..12) {
        _ if !file.exists => file.exists = true,
        0 => file.exists = false,
        1 if !FILES[index].0.ends_with("json") => file.comments = random.usize(..4),
        2 | 3 => *file = start[index].clone(),
        4 => state.clone_from(start),
        _ => file.forms[line] = random.usize(..forms[line].len()),
    }
}

/// What a cold compiler lists, each with a key that the same error has in any other state.
fn cold(
    agent: &Agent,
    version: &str,
    state: &State,
) -> Vec<(String, (usize, usize, usize, String))> {
    let mut tsc = Command::new("node");
    tsc.arg(compiler(version).join("bin/tsc")).args(["--noEmit", "--pretty", "false"]);
    let output = tsc.current_dir(agent.folder.root()).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.success(), printed.is_empty());
    let keyed = listed(&printed).into_iter().map(|error| {
        let [name, line, rest] = error.splitn(3, ['(', ',']).collect::<Vec<_>>()[..] else {
            panic!("{error}")
        };
        let file = FILES.iter().position(|file| file.0 == name).unwrap();
        let line = line.parse::<usize>().unwrap() - 1 - state[file].comments;
        let key = (file, line, state[file].forms[line], rest.to_owned());
        (error, key)
    });
    keyed.collect()
}

fn play(version: &str, seed: u64, steps: u64) {
    let setting = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(setting("TOOLRAIL_SEED", seed));
    let options =
        r#""resolveJsonModule": true, "esModuleInterop": true, "paths": { "@/*": ["./src/*"] },"#;
    let agent =
        Agent::new(version, &[("tsconfig.json", &config(options, r#""include": ["src"],"#))]);
    agent.checker.configure(TypeCheckSettings { max_errors: Positive(100), ..patient() });
    let start: State = (0..FILES.len())
        .map(|it| File { exists: true, comments: 0, forms: vec![0; forms(it).len()] })
        .collect();
    (0..FILES.len()).for_each(|it| agent.put(FILES[it].0, render(it, &start[it]).as_deref()));
    assert_eq!(agent.write("src/warm.ts", GOOD), "");
    let (mut state, mut before, mut never_told) = (start.clone(), Vec::new(), Vec::new());
    for step in 0..setting("TOOLRAIL_STEPS", steps) {
        let earlier = state.clone();
        while state == earlier {
            (0..random.usize(1..3)).for_each(|_| mutate(&mut state, &start, &mut random));
        }
        let changed =
            (0..FILES.len()).filter(|&it| render(it, &state[it]) != render(it, &earlier[it]));
        let texts: Vec<_> = changed.map(|it| (FILES[it].0, render(it, &state[it]))).collect();
        let texts: Vec<_> = texts.iter().map(|(name, text)| (*name, text.as_deref())).collect();
        let put = || texts.iter().for_each(|(name, text)| agent.put(name, *text));
        let way = random.u8(..6);
        let report = match way {
            0 => {
                put();
                None
            }
            1 | 2 => Some(agent.command(|_| put())),
            _ => Some(agent.batch(&texts)),
        };
        let after = cold(&agent, version, &state);
        let context =
            format!("step {step}, way {way}: {texts:#?}\n{report:?}\n{before:?}\n{after:?}");
        let old = std::mem::replace(&mut before, after.clone());
        let Some(report) = report else {
            never_told.extend(after.iter().map(|(_, key)| key.clone()));
            continue;
        };
        let mut reported = listed(&report);
        for (error, key) in &after {
            let was_reported =
                reported.iter().position(|it| it == error).map(|it| reported.remove(it)).is_some();
            // On a rewritten line, an error with the code of one that was there may be the same.
            let code = |key: &(_, _, _, String)| key.3.split(' ').next_back().map(String::from);
            let is_rewritten = |key: &(usize, usize, usize, String)| {
                state[key.0].forms[key.1] != earlier[key.0].forms[key.1]
            };
            let may_be_old = is_rewritten(key)
                && old
                    .iter()
                    .any(|(_, old)| old.0 == key.0 && is_rewritten(old) && code(old) == code(key));
            let is_old = old.iter().any(|(_, old)| old == key);
            // One that came from outside is still old after a broken import has hidden it.
            let may_be_back = !is_old && never_told.contains(key);
            assert!(may_be_old || may_be_back || was_reported != is_old, "{error} at {context}");
        }
        assert_eq!(reported, [""; 0], "{context}");
    }
}

#[test]
fn the_worker_agrees_with_a_cold_compiler() {
    play("5.9", 1, 20);
}

#[test]
fn the_language_server_agrees_with_a_cold_compiler() {
    play("7.0", 40, 25);
}

#[test]
fn the_api_server_agrees_with_a_cold_compiler() {
    play("7.1", 3, 80);
}
