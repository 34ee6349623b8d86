//! Which lines of a file that was not clean change, and how they are indented.

use crate::support::check;

#[test]
fn r1_fw1_changes_only_the_edited_line() {
    let file = "var  keep = {a:1}\n\nfunction f() { return 1 }\n\n\
                «const limit = 10;¦const limit=25¦const limit = 25;»\n";
    assert_eq!(check("old.js", file), 2);
}

#[test]
fn new_lines_take_the_files_indentation() {
    check(
        "a.js",
        "function f(a){
\tvar x='1'
«¦  if(a){g(1,2)}\n¦\tif (a) {\n\t\tg(1, 2);\n\t}\n»\treturn x
}
function g(){
«\treturn 1¦    for(;;){h()}¦\tfor (;;) {\n\t\th();\n\t}»
}
",
    );
}

#[test]
fn a_new_statement_finds_its_siblings_beyond_a_callback() {
    check(
        "a.js",
        "x = a ? b : c(function(){\n«¦d(function(){\ne()\n})\n¦\td(function () {\n\t\te();\n\t});\n»\tf( )\n})\n",
    );
}

#[test]
fn lines_that_the_formatter_would_join_to_an_edited_statement_stay() {
    check(
        "a.js",
        "if (a)
    «b()¦b( 1,2 )¦b(1, 2);»
else
    c( )
function f()
{
«    d( )\n¦¦»}
",
    );
    check(
        "a.rs",
        "fn f(){
  match a{
    A=>{
      «g()¦g(1,2)¦g(1, 2)»
    }
    B=>h( ),
  }
  run(|x|{
    «x¦x+1¦x + 1»
  });
}
",
    );
}

#[test]
fn one_member_of_a_long_value_is_formatted_alone() {
    check("a.ts", "const o = {\n    a : 'a',\n    «b : 1¦b : 'b'¦b: \"b\"»,\n    c : 'c'\n}\n");
}

#[test]
fn a_list_that_the_formatter_lays_out_anew_is_taken_whole() {
    let [a, b, c] = ["a", "b", "c"].map(|letter| letter.repeat(30));
    let old = format!("  g({a},\n    {b},\n    c)");
    let written = format!("  g({a},\n    {b},\n    {c})");
    let stored = format!("  g(\n    {a},\n    {b},\n    {c},\n  )");
    check("a.py", &format!("def f( ):\n«{old}¦{written}¦{stored}»\n  x=1\n"));
}

#[test]
fn old_lines_that_the_edit_wraps_in_a_block_move_in() {
    check(
        "a.rs",
        "fn f(){
  a( );
«  b();\n  c();¦  if x{\n  b();\n  c();\n  }¦  if x {\n    b();\n    c();\n  }»
  d( );
}
",
    );
}

#[test]
fn the_body_below_an_edited_header_stays() {
    check("a.rs", "«fn f()\n{¦fn f(a:u8)\n{¦fn f(a: u8) {»\n\tg( );\n}\n");
    check(
        "a.rs",
        "fn f(){\n\t«if a\n\t\t|| b\n\t{¦if c\n\t\t|| b\n\t{¦if c || b {»\n\t\tg( );\n\t}\n}\n",
    );
    check(
        "a.rs",
        "fn f(){\n\tif a{\n\t}\n\t«else if b{¦else if c{¦else if c {»\n\t\tg( );\n\t}\n}\n",
    );
    check("a.c", "void f() {\n  «if (a)¦if(b)¦if (b)»\n    {\n      g( );\n    }\n}\n");
}

#[test]
fn a_line_is_not_broken_if_that_would_move_the_old_statements_below_it() {
    let long = "x".repeat(70);
    let head = format!(
        "«on('a',function(e){{¦on('{long}',function(e,f){{¦on(\"{long}\", function (e, f) {{»"
    );
    check("a.js", &format!("{head}\n\tg( )\n\t«h()¦h(1,2)¦h(1, 2);»\n\ti( )\n}},1)\n"));
    let head = format!("«for(;;){{¦for(int {long};;i++){{¦for (\n    int {long};\n    ; i++) {{»");
    check("a.c", &format!("void f(){{\n{head}\n  g( );\n}}\n}}\n"));
}

#[test]
fn a_closing_line_that_equals_the_old_one_belongs_to_the_new_statement() {
    check("a.js", "a( )\n«f({\n\tb:1\n})¦g({\n\tc:2\n})¦g({\n\tc: 2,\n});»\n");
}

#[test]
fn a_file_without_blocks_gets_the_formatters_indentation() {
    check("a.py", "a={\n      1:2}\n«¦if a:b=1\n¦if a:\n    b = 1\n»");
}

#[test]
fn removing_an_argument_formats_its_call_and_removing_a_statement_nothing() {
    check("a.rs", "fn f(){\n  «g(\n    1,\n    2\n  );¦g(\n    1,\n  );¦g(1);»\n  h( );\n}\n");
    check("a.rs", "fn f(){\n  g( );\n\n«  x();\n¦¦»\n  h( );\n}\n");
}

#[test]
fn the_insides_of_strings_stay() {
    check(
        "a.js",
        "function f(){
\tvar a=1
«¦  g(`x\n    ${a+1}\n y`,css`\n a{b:c}\n`)\n¦\tg(\n\t\t`x\n    ${a + 1}\n y`,\n\t\tcss`\n a{b:c}\n`,\n\t);\n»}
",
    );
    check(
        "a.py",
        "def f( ):\n\t«s=1¦s=g('''a\n    b\n''',2)¦s = g(\n\t\t\"\"\"a\n    b\n\"\"\",\n\t\t2,\n\t)»\n",
    );
    check("a.rs", "fn f(){\n\tg( );\n«¦    h(r#\"a\"\n    b\"#);\n¦\th(r#\"a\"\n    b\"#);\n»}\n");
}

#[test]
fn docstrings_and_doc_comments_move_with_their_code() {
    check(
        "a.py",
        "def f( ):\n  pass\n«¦def g( ):\n    '''A.\n\n    B.\n    '''\n\
         ¦\n\ndef g():\n  \"\"\"A.\n\n  B.\n  \"\"\"\n»",
    );
    check(
        "a.ts",
        "class A{\n\ta=1\n«¦  /**\n   * B.\n   */\n  b=2\n¦\t/**\n\t * B.\n\t */\n\tb = 2;\n»}\n",
    );
}

#[test]
fn an_import_is_formatted_where_it_stands() {
    check("a.rs", "use z::{b,a};\nuse y::c;\n«¦use a::{e,d};\n¦use a::{d, e};\n»fn f( ){}\n");
    check("a.go", "package a\nimport (\n  \"z\"\n«¦\"a\"\n¦  \"a\"\n»  \"m\"\n)\nvar x=1\n");
}

#[test]
fn a_guarding_semicolon_stays() {
    check("a.js", "var a = b\n«;[1].map(f)¦;[1,2].map(f)¦;[1, 2].map(f);»\n");
}

#[test]
fn blank_lines_that_the_edit_wrote_are_formatted_and_old_ones_stay() {
    check("a.rs", "fn f( ){}\n\n\n\nfn g( ){}\n«¦\n\n\nfn h( ){}\n\n¦\nfn h() {}\n»");
}

#[test]
fn a_rewrite_is_not_misled_by_lines_that_match_by_chance() {
    check(
        "a.rs",
        "fn f(){
  if a{
    g( );
  }
«  if b{\n    if c{\n      h( );\n    }\n  }¦    loop{\n        i( );\n    }¦  loop {\n    i();\n  }»
}
",
    );
}
