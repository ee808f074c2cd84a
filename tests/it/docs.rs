//! The `console` examples of the README and the docs print what they show.
#![cfg(unix)]

use assert_cmd::Command;

use crate::support::{BINARY, files, run};

#[test]
fn each_console_example_prints_what_it_shows() {
    let mut count = 0;
    for path in files("docs", ".md").into_iter().chain(["README.md".into()]) {
        let page = std::fs::read_to_string(&path).unwrap();
        for block in page.split("```console").skip(1) {
            for example in block.split("\n```").next().unwrap().split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let command =
                    command.replace("cargo run -q --", "askmark").replace("askmark ", &format!("{BINARY} "));
                assert_eq!(
                    run(Command::new("sh").args(["-c", &format!("{command} 2>&1")])).out.trim_end(),
                    shown.trim_end(),
                    "{path:?}: {command}"
                );
                count += 1;
            }
        }
    }
    assert!(count > 0);
}
