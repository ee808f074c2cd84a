//! `askmark answer` through a real pseudo-terminal, with the message piped in and the reply piped out.
#![cfg(unix)]

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

use crate::support::{BINARY, run};

const RELEASE: &str = include_str!("../../examples/release.md");
const PATIENCE: Duration = Duration::from_secs(20);

struct Session {
    folder: TempDir,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
}

fn screen(rows: u16, columns: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
}

impl Session {
    fn start(message: &str, cols: u16, rows: u16) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("message"), message).unwrap();
        let pty = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", "before=$(stty -g); cat message | sh -c 'echo $$ >pid; exec \"$0\" answer' \"$0\" >reply; status=$?; [ $before = $(stty -g) ] && echo restored $status", BINARY]);
        command.cwd(folder.path());
        pty.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while reader
                .read(&mut buffer)
                .is_ok_and(|size| size > 0 && sender.send(buffer[..size].to_vec()).is_ok())
            {}
        });
        let mut session = Self {
            folder,
            keys: pty.master.take_writer().unwrap(),
            master: pty.master,
            output,
            terminal: screen(rows, cols),
        };
        session.press("", "──");
        session
    }

    /// Presses keys, and waits until the screen shows `expected`.
    #[track_caller]
    fn press(&mut self, keys: &str, expected: &str) -> String {
        self.keys.write_all(keys.as_bytes()).unwrap();
        while !self.terminal.screen().contents().contains(expected) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("no {expected:?} in\n{}", self.terminal.screen().contents())
            };
            self.terminal.process(&bytes);
        }
        self.terminal.screen().contents()
    }

    #[track_caller]
    fn finish(mut self, keys: &str, status: u8) -> String {
        self.press(keys, &format!("restored {status}"));
        assert!(!self.terminal.screen().alternate_screen() && !self.terminal.screen().hide_cursor());
        std::fs::read_to_string(self.folder.path().join("reply")).unwrap()
    }
}

#[test]
fn it_steps_through_the_questions_and_prints_only_the_reply() {
    let mut session = Session::start(RELEASE, 80, 24);
    assert!(session.press("", "I will wait").contains("The release branch is green."));
    session.press(" ", "2/3");
    session.press("a\x1b[B\x1b[B\x1b[B ", "☑ C Status page");
    session.press("dthe blog\r", "3/3");
    let expected = "1. **Which version number?**\n   - 2.4.0\n2. **Where should I announce it? (select all that apply)**\n   - Changelog\n   - Status page\n   - the blog\n3. **What should the release be called?**\n   - 秋 two\n";
    assert_eq!(session.finish("秋 twoo\x7F\r", 0), expected);
}

#[test]
fn a_partial_set_is_confirmed() {
    let mut session = Session::start(RELEASE, 80, 24);
    session.press("b\r\r", "Questions 2 and 3 are still unanswered");
    session.press("n", "2/3");
    assert!(session.finish("\r\ry", 0).ends_with("   - _skipped_\n"));
}

#[test]
fn a_long_list_narrows_as_one_types() {
    let models: String = (100..400).map(|number| format!("- Model-{number}\n")).collect();
    let mut session = Session::start(&format!("Which model?\n{models}"), 40, 12);
    session.press("L-25", "Narrow: L-25▏");
    session.press("7\r", "● FB Model-257");
    assert_eq!(session.finish("\r", 0), "1. **Which model?**\n   - Model-257\n");
}

#[test]
fn it_wraps_by_display_width_after_a_resize_and_restores_the_terminal_on_ctrl_c() {
    let mut session = Session::start(&format!("用哪个？\x1b[2J\nA. {}尾\nB. 乙", "字".repeat(20)), 80, 24);
    session.press("", "字尾");
    session.terminal = screen(12, 40);
    session.master.resize(PtySize { rows: 12, cols: 40, ..PtySize::default() }).unwrap();
    session.press("", "\n     字字字尾");
    assert_eq!(session.finish("\x03", 130), "");
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_terminal_it_says_what_to_use() {
    run(assert_cmd::Command::new("setsid").args(["--wait", BINARY, "answer"]).write_stdin(RELEASE))
        .assert_refused("askmark reply --typed");
}

/// The bullets of the reply that `keys` send.
fn sent(message: &str, keys: &str) -> Vec<String> {
    let reply = Session::start(message, 80, 24).finish(keys, 0);
    reply.lines().filter_map(|line| line.strip_prefix("   - ")).map(Into::into).collect()
}

#[test]
fn words_that_are_typed_at_a_menu_are_the_answer() {
    for (keys, answer) in
        [("no", "No"), ("yes", "Yes"), ("wait a bit", ""), ("not yet", ""), ("yes please", "")]
    {
        let answer = if answer.is_empty() { keys } else { answer };
        assert_eq!(sent("Should I drop the table?", &format!("{keys}\r")), [answer]);
    }
    assert_eq!(sent("Which?\nA. Red\nB. Blue", "brown or tan\r"), ["brown or tan"]);
    assert_eq!(sent("Which?\n1. 2.0\n2. 3.0\n3. 4.0", "3.1\r"), ["3.1"]);
}

#[test]
fn the_letters_after_a_step_belong_to_the_next_question() {
    let after_yes_or_no = |second: &str, keys| sent(&format!("1. Should I drop it?\n2. {second}"), keys);
    assert_eq!(after_yes_or_no("What is its name?", "ye-mail\r"), ["Yes", "e-mail"]);
    assert_eq!(after_yes_or_no("Should I go on?", "nolater\r"), ["No", "later"]);
    assert_eq!(after_yes_or_no("Should I go on?", "yesno\r"), ["Yes", "No"]);
    assert_eq!(after_yes_or_no("Which? (a) 1, (b) 2, (c) 3, (d) 4, (e) 5", "ye\r"), ["Yes", "5"]);
}

#[test]
fn a_whole_yes_or_no_and_enter_answer_one_question() {
    let long: String = (1..=12).map(|number| format!("\n   - Model {number}")).collect();
    for (second, keys, answer) in [
        ("What is its name?", "otter\r", "otter"),
        ("Should I go on?", "no\r", "No"),
        ("Which? (a) 1, (b) 2, (c) 3, (d) 4, (e) 5", "b\r", "2"),
        (&format!("Which model?{long}"), "l 7\r\r", "Model 7"),
    ] {
        for (word, first) in [("yes", "Yes"), ("No", "No"), ("YES", "Yes")] {
            let message = format!("1. Should I drop it?\n2. {second}");
            assert_eq!(sent(&message, &format!("{word}\r{keys}")), [first, answer], "{word}: {second}");
        }
    }
    let three = "1. Should I drop it?\n2. Which? (a) 1, (b) 2, (c) 3, (d) 4, (e) 5\n3. What is its name?";
    assert_eq!(sent(three, "ye\x13\r"), ["Yes", "5", "_skipped_"]);
}

#[test]
fn a_key_of_a_long_list_picks_its_own_option() {
    let ports = |count| {
        (1..=count).fold("Which port?".to_owned(), |text, n| format!("{text}\n{n}. {}", 1000 * (n + 1)))
    };
    assert_eq!(sent(&ports(12), "4\r\r"), ["5000"]);
    assert_eq!(sent(&ports(12), "12\r\r"), ["13000"]);
    assert_eq!(sent(&ports(12), "see \x1b[200~docs\x1b[201~\r"), ["see docs"]);
    let mut nine = Session::start(&ports(9), 80, 24);
    nine.press("", "○   Custom answer");
    assert!(nine.finish("3 ", 0).ends_with("- 4000\n"));
}

#[test]
fn the_footer_says_what_enter_does() {
    let mut session = Session::start("Which?\nA. Red\nB. Blue (recommended)", 80, 24);
    session.press("\x1b[B", "Enter picks");
    session.press("\x12", "Enter sends");
    assert!(session.finish("\r", 0).ends_with("- Blue\n"));
}

#[test]
fn typing_brings_the_question_back_with_its_number_and_links() {
    let message =
        "Words.\n\n".repeat(30) + "**Question 3: Which?**\n\nA. [Docs](https://example.com/v1)\nB. None";
    let mut session = Session::start(&message, 80, 24);
    let screen = session.press(&("\x1b[5~".repeat(3) + "hello"), "hello▏");
    assert!(screen.contains("3. Which?") && screen.contains("Docs (https://example.com/v1)"), "{screen}");
    session.finish("\r", 0);
}

#[test]
fn a_shell_s_keys_edit_the_text() {
    assert_eq!(sent("What is its name?", "x\x15big red\x17ot👩\u{200D}💻\x7Fterr\x08\r"), ["big otter"]);
}

#[test]
fn a_signal_restores_the_terminal() {
    let session = Session::start(RELEASE, 80, 24);
    assert_cmd::Command::new("sh")
        .args(["-c", "kill $(cat pid)"])
        .current_dir(session.folder.path())
        .assert()
        .success();
    assert_eq!(session.finish("", 130), "");
}
