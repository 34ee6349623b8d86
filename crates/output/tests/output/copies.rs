//! Full copies.

use std::fs;
use std::path::PathBuf;

use toolrail_output::{Cutter, FullCopy, Keep, Store};
use toolrail_testkit::Sandbox;

use crate::support::{numbered, shell};

fn begin(store: &Store, output: &str) -> Cutter {
    let mut cutter = Cutter::saving(shell(Keep::Evidence, 1000, 100), store);
    cutter.push(output.as_bytes());
    cutter
}

fn saved(cutter: Cutter) -> PathBuf {
    cutter.finish().0.full_copy.path().unwrap().to_owned()
}

fn sizes(store: &Store) -> Vec<u64> {
    let entries = fs::read_dir(&store.folder).into_iter().flatten();
    entries.map(|entry| entry.unwrap().metadata().unwrap().len()).collect()
}

#[test]
fn sw2_the_copy_has_the_bytes_as_they_came_and_the_marker_names_it() {
    let home = Sandbox::with(&[]);
    let output = numbered("\x1b[1mline #\x1b[0m\r", 1..=5000);
    let (cut, text) = begin(&Store::at(home.path("копии 1")), &output).finish();
    let path = cut.full_copy.path().unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), output);
    assert!(text.contains(&format!("] Full output: {}\n", path.display())));
}

#[test]
fn nothing_is_left_of_output_that_passes_whole_or_is_abandoned() {
    let home = Sandbox::with(&[]);
    let store = Store::at(home.path("copies"));
    let (cut, _) = begin(&store, &"\x1b[0m".repeat(500_000)).finish();
    drop(begin(&store, &"x".repeat(2_000_000)));
    assert_eq!((cut.full_copy, sizes(&store)), (FullCopy::None, vec![]));
}

#[test]
fn lw8_a_file_serves_as_its_own_copy() {
    let home = Sandbox::with(&[("run.log", &numbered("line #", 1..=5000))]);
    let cutter = Cutter::from_full_copy(shell(Keep::Tail, 1000, 100), &home.path("run.log"));
    assert_eq!(saved(cutter.unwrap()), home.path("run.log"));
}

#[test]
#[cfg(unix)]
fn lw4_copies_are_private_and_follow_no_link() {
    use std::os::unix::fs::PermissionsExt;

    let home = Sandbox::with(&[("open/other", "")]);
    let output = "x".repeat(5000);
    let mode = |path: &PathBuf| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    for store in [Store::at(home.path("new")), Store::at(home.path("open"))] {
        assert_eq!((mode(&saved(begin(&store, &output))), mode(&store.folder)), (0o600, 0o700));
    }
    home.link("link", home.path("new"));
    let (cut, _) = begin(&Store::at(home.path("link")), &output).finish();
    assert!(matches!(cut.full_copy, FullCopy::Failed(why) if why.contains("is a link")));
}

#[test]
fn lw5_r17_the_folder_exceeds_its_total_by_one_copy_at_most() {
    let home = Sandbox::with(&[]);
    let store = Store { max_total_bytes: 1_000_000, ..Store::at(home.path("copies")) };
    for size in [400_000, 400_000, 400_000, 400_000, 3_000_000, 400_000] {
        let path = saved(begin(&store, &"x".repeat(size)));
        assert_eq!(fs::metadata(path).unwrap().len(), size as u64);
        assert!(sizes(&store).iter().sum::<u64>() <= 1_000_000 + size as u64);
    }
    assert_eq!(sizes(&store), [400_000; 3], "the huge copy goes, and not the small ones");
}

#[test]
fn a_copy_that_is_being_written_is_not_pruned() {
    let home = Sandbox::with(&[]);
    let store = Store { max_total_bytes: 1000, ..Store::at(home.path("copies")) };
    let slow = begin(&store, &"x".repeat(2_000_000));
    saved(begin(&store, &"y".repeat(5000)));
    assert_eq!(fs::metadata(saved(slow)).unwrap().len(), 2_000_000);
}

#[test]
fn l17_an_endless_stream_is_cut_without_a_copy() {
    let home = Sandbox::with(&[]);
    let store = Store { max_copy_bytes: 2 << 20, ..Store::at(home.path("copies")) };
    let (cut, text) = begin(&store, &"x".repeat(3 << 20)).finish();
    assert!(matches!(cut.full_copy, FullCopy::Failed(why) if why.ends_with("is over 2 MB")));
    assert!(text.contains("] Full output unavailable") && sizes(&store).is_empty());
}
