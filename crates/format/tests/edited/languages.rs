//! An edit in a foreign style in each language, with that language's own kinds of string.

use std::path::Path;

use toolrail_format::edited::format_edit;

use crate::support::{check, cli_with, versions};

#[test]
fn jsx() {
    check(
        "a.tsx",
        "const A = () => (
    <ul className='a'>
        <li>don't (</li>
«¦        <li key='b' on={x=>/[(']/.test(x)}>it's</li>
¦        <li key=\"b\" on={(x) => /[(']/.test(x)}>\n            it's\n        </li>
»    </ul>
)
",
    );
}

#[test]
fn css() {
    check(
        "a.css",
        "a{\n\tcolor:RED;\n\t«top:0¦background:url(//a/b.png)¦background: url(//a/b.png);»\n}\n\
         «¦b{top:0}\n¦b {\n\ttop: 0;\n}\n»",
    );
}

#[test]
fn json() {
    check(
        "a.json",
        "{\n    \"a\":1,\n    «\"b\":2¦\"b\":{\n\"c\":[1,2]}¦\"b\": {\n        \"c\": [1, 2]\n    }»,\n    \"d\":3\n}\n",
    );
}

#[test]
fn markdown() {
    check(
        "a.md",
        "Title\n=====\n\n* *a*\n«¦* *b*   c\n¦* _b_ c\n»* d\n\n```js\ng( )\nf( «1¦2¦2» )\n```\n\n«x¦#   y¦# y»\n",
    );
}

#[test]
fn fenced_code_is_formatted_if_the_edit_wrote_all_of_it() {
    check(
        "a.md",
        "*   a\n«¦\n    ```js\n    if(a){b()}\n    ```\n¦\n    ```js\n    if (a) {\n      b();\n    }\n    ```\n»\n#  b\n",
    );
}

#[test]
fn yaml() {
    check(
        "a.yml",
        "a:
    b:   'x'
    list:
    - c:   1
«¦    - d:   'it''s'\n      e:\n        f: |\n          keep   this\n\
¦    - d: \"it's\"\n      e:\n          f: |\n            keep   this\n»    g:   [1,2]
",
    );
}

#[test]
fn python() {
    check(
        "a.py",
        "class A :\n  def f(s) :\n    x='#'\n«¦    if x :\n            y={'a':1}\n¦    if x:\n      y = {\"a\": 1}\n»    return x\n",
    );
}

#[test]
fn rust() {
    check(
        "a.rs",
        "fn f<'a>(s:&'a str){
        let c='{';
        «g();¦if s==\"\"{g('}')}¦if s == \"\" {\n                g('}')\n        }»
        m!{ a  b }
}
",
    );
}

#[test]
fn go() {
    check(
        "a.go",
        "package a\nfunc f( ) {\n  a:=1\n«¦if a>1 {\ng(`x\n\ty`)\n}\n¦  if a > 1 {\n    g(`x\n\ty`)\n  }\n»}\n",
    );
}

#[test]
fn tabs_and_spaces_each_stay_in_their_part_of_a_file() {
    check(
        "a.go",
        "package a\nfunc f() {\n\ta()\n«¦\tif a{b()}\n¦\tif a {\n\t\tb()\n\t}\n»}\n\
         func g() {\n  a()\n«¦  if a{b()}\n¦  if a {\n    b()\n  }\n»}\n",
    );
}

#[test]
fn a_tab_is_one_level_among_macros_that_keep_their_spaces() {
    let file = "macro_rules! m {\n    ($a:tt #b) => {\n        $a #\n    };\n}\n\
                «¦fn f(){g();}\n¦fn f() {\n    g();\n}\n»const A:u8=1;\n";
    let [before, edited, expected] = versions(file);
    let format = &mut |text: &str| cli_with(&["--config", "hard_tabs=true"], "a.rs", text);
    assert_eq!(format_edit(Path::new("a.rs"), Some(&before), &edited, format).unwrap(), expected);
}

#[test]
fn c_and_cpp() {
    check(
        "a.cpp",
        "int f()\n{\n#if A\n\tint a=1'000;\n#endif\n«¦  for(;;){a++;b++;}\n¦\tfor (;;) {\n\t\ta++;\n\t\tb++;\n\t}\n»\treturn a ;\n}\n",
    );
}

#[test]
fn shell() {
    check(
        "a.sh",
        "f()  {
    echo   \"$(echo \"(\")\" $#
«¦if true;then\ncat   <<EOF\n\tit's\nEOF\nfi\n¦    if true; then\n        cat <<EOF\n\tit's\nEOF\n    fi\n»}
",
    );
}

#[test]
fn lua() {
    check(
        "a.lua",
        "function f( )\n  local a=1\n«¦  if a then g([[x\n\ty]],'z') end\n\
         ¦  if a then\n    g(\n      [[x\n\ty]],\n      \"z\"\n    )\n  end\n»end\n",
    );
}

#[test]
fn toml() {
    check(
        "a.toml",
        "[a]\n  b=1\n«¦  c=[1,2]\n  d='''\n x'''\n¦  c = [1, 2]\n  d = '''\n x'''\n»  e=3\n",
    );
}
