//! Signals, and limits on memory.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};

use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::common::{BINARY, Home, wait_for, wait_until};

const BEST: &str = "pegwise strategy --board 5x7 --method best --checkpoint c.json --out t.json";

fn start(home: &Home, script: &str) -> Child {
    let mut shell = home.script(script);
    shell.process_group(0);
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Sends signals to the whole of a script, as a terminal does.
fn send(script: &Child, signals: &[i32]) {
    let kills = signals.iter().map(|signal| format!("kill -{signal} -- -{};", script.id()));
    Command::new("bash").args(["-c", &String::from_iter(kills)]).output().unwrap();
}

/// Returns what is left of the standard output.
#[track_caller]
fn assert_dies_of(signal: i32, child: Child) -> String {
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(signal), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn first_line(stream: impl Read) -> String {
    BufReader::new(stream).lines().next().unwrap().unwrap()
}

#[test]
fn ctrl_c_stops_a_loop_after_saving() {
    let home = Home::new();
    let search = "pegwise strategy --board 5x7 --method optimal --threads 1 --checkpoint $i.json";
    let child = start(&home, &format!("for i in 1 2; do {search}; exit; done"));
    let checkpoint = home.path().join("1.json");
    wait_for(&checkpoint);
    fs::remove_file(&checkpoint).unwrap();
    send(&child, &[SIGINT]);
    assert_dies_of(SIGINT, child);
    assert!(checkpoint.exists());
}

#[test]
fn a_command_with_nothing_to_save_dies_of_the_signal() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let home = Home::new();
        let mut child = start(&home, "exec pegwise score --batch");
        let mut keyboard = child.stdin.take().unwrap();
        writeln!(keyboard, "RGBY RGBY").unwrap();
        first_line(child.stdout.as_mut().unwrap());
        send(&child, &[signal]);
        assert_dies_of(signal, child);
    }
}

#[test]
fn a_second_ctrl_c_ends_a_command_that_cannot_finish_saving() {
    let home = Home::new();
    // Nobody reads the pipe, so writing the best strategy would wait forever.
    let mut child = start(&home, &format!("mkfifo t.json; exec {BEST} --time 600"));
    wait_for(&home.path().join("c.json"));
    wait_until(|| {
        send(&child, &[SIGINT]);
        child.try_wait().unwrap().is_some()
    });
    assert_dies_of(SIGINT, child);
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let home = Home::new();
    let child = start(&home, &format!("trap '' HUP; exec {BEST} --time 600"));
    let checkpoint = home.path().join("c.json");
    wait_for(&checkpoint);
    send(&child, &[SIGHUP]);
    for _ in 0..2 {
        fs::remove_file(&checkpoint).unwrap();
        wait_for(&checkpoint);
    }
    send(&child, &[SIGTERM]);
    assert_dies_of(SIGTERM, child);
}

#[test]
fn a_search_that_is_ended_writes_its_best_and_says_so_in_its_status() {
    for signal in [SIGHUP, SIGTERM] {
        let home = Home::new();
        let child = start(&home, &format!("exec {BEST} --time 600"));
        wait_for(&home.path().join("c.json"));
        send(&child, &[signal; 3]);
        assert_dies_of(signal, child);
        home.run("verify t.json", "").exits(0);
    }
}

/// Runs a script on a terminal, until `text` is on it.
fn start_on_terminal(
    home: &Home,
    script: &str,
    text: &str,
) -> (Box<dyn MasterPty + Send>, Box<dyn portable_pty::Child + Send + Sync>) {
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut shell = CommandBuilder::new("bash");
    shell.args(["-c", &format!("pegwise() {{ exec \"$0\" \"$@\"; }}; {script}"), BINARY]);
    shell.cwd(home.path());
    shell.env("PEGWISE_HOME", home.path());
    shell.env("TERM", "xterm");
    let child = pair.slave.spawn_command(shell).unwrap();
    drop(pair.slave);
    let (mut screen, mut shown) = (pair.master.try_clone_reader().unwrap(), String::new());
    while !shown.contains(text) {
        let mut bytes = [0; 4096];
        let count = screen.read(&mut bytes).unwrap();
        assert!(count > 0, "{shown}");
        shown += &String::from_utf8_lossy(&bytes[..count]);
    }
    (pair.master, child)
}

/// Runs a script on a terminal, which is closed once `text` is on it. Says how the script ended.
fn close_terminal_at(home: &Home, script: &str, text: &str) -> String {
    let (terminal, mut child) = start_on_terminal(home, script, text);
    drop(terminal);
    let status = child.wait().unwrap();
    status.signal().map_or(status.exit_code().to_string(), str::to_owned)
}

#[track_caller]
fn assert_only_the_database_is_left(home: &Home) {
    let names = fs::read_dir(home.path()).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(Vec::from_iter(names), ["games.db"]);
}

#[test]
fn a_closed_terminal_ends_a_search_or_a_game_in_order() {
    let home = Home::new();
    let ending = close_terminal_at(&home, &format!("{BEST} --time 600"), "lower bound");
    assert!(ending.starts_with("Hangup"), "{ending}");
    home.run("verify t.json", "").exits(0);
    for game in ["pegwise", "pegwise --plain"] {
        let home = Home::new();
        // A game may find its terminal gone before it hears the signal.
        let ending = close_terminal_at(&home, game, "guess");
        assert!(ending.starts_with("Hangup") || ending == "3" || ending == "0", "{game}: {ending}");
        assert_only_the_database_is_left(&home);
    }
}

#[test]
fn slow_work_shows_how_it_is_going_on_a_terminal() {
    for (command, text) in [
        ("strategy --board 7x5 --method worst-case", "guesses, pass "),
        ("strategy --board 7x5 --method optimal", "s so far"),
        ("table --pegs 1-16 --colors 3 --method optimal", "x3, optimal"),
        ("strategy --board 7x5 --compare", "comparing, "),
        ("puzzle --json --count 1000000 --board 5x8 > puzzles", "Making puzzles ["),
    ] {
        let ending = close_terminal_at(&Home::new(), &format!("pegwise {command}"), text);
        assert!(ending.starts_with("Hangup"), "{command}: {ending}");
    }
}

#[test]
fn ctrl_c_stops_a_loop_at_a_prompt_that_reads_keys() {
    let home = Home::new();
    let script = "for i in 1 2; do (pegwise match --plain --players Ann,Bob); exit; done";
    let (terminal, mut child) = start_on_terminal(&home, script, "Your code:");
    wait_until(|| !format!("{:?}", terminal.get_termios().unwrap().local_flags).contains("ISIG"));
    let mut keyboard = terminal.take_writer().unwrap();
    keyboard.write_all(b"\x03").unwrap();
    // On some systems a program cannot end until its output has been read.
    let _ = terminal.try_clone_reader().unwrap().read_to_end(&mut Vec::new());
    let status = child.wait().unwrap();
    assert!(status.signal().is_some_and(|name| name.starts_with("Interrupt")), "{status}");
}

#[test]
fn a_job_that_is_stopped_is_not_done() {
    let home = Home::new();
    home.run("strategy --board 5x8 --method best --opening RROOY --split jobs", "").exits(0);
    for (job, signal) in [(1, SIGTERM), (2, SIGINT)] {
        let child =
            start(&home, &format!("exec pegwise strategy --in jobs --job {job} --time 600"));
        wait_for(&home.path().join(format!("jobs/job-{job}.checkpoint")));
        send(&child, &[signal]);
        assert_eq!(assert_dies_of(signal, child), "");
    }
}

#[test]
fn a_game_that_is_stopped_leaves_its_database_whole_in_one_file() {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let (home, copy) = (Home::new(), Home::new());
        let mut child = start(&home, "exec pegwise play --plain --secret RGBY");
        let mut keyboard = child.stdin.take().unwrap();
        writeln!(keyboard, "RROO").unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.find(|line| line.as_ref().unwrap().contains("RROO")).unwrap().unwrap();
        send(&child, &[signal]);
        assert_dies_of(signal, child);
        fs::copy(home.path().join("games.db"), copy.path().join("games.db")).unwrap();
        assert_eq!(copy.run("history --json", "").exits(0).json()["games"][0]["guesses"], 1);
    }
}

#[cfg(feature = "web")]
#[test]
fn the_server_closes_its_database_when_it_is_stopped() {
    for signal in [SIGINT, SIGTERM] {
        let home = Home::new();
        let mut child = start(&home, "exec pegwise web --port 0 --no-open");
        first_line(child.stdout.as_mut().unwrap());
        send(&child, &[signal]);
        assert_dies_of(signal, child);
        assert_only_the_database_is_left(&home);
    }
}

#[cfg(feature = "tui")]
#[test]
fn the_echo_comes_back_after_ctrl_c_at_the_hidden_prompt() {
    let home = Home::new();
    let mut pty = crate::pty::Pty::start(home.path(), "play --plain --secret");
    let echoes = |pty: &crate::pty::Pty| {
        format!("{:?}", pty.master.get_termios().unwrap().local_flags).contains(" ECHO ")
    };
    pty.wait_for("It will not show");
    while echoes(&pty) {
        std::thread::yield_now();
    }
    assert_eq!(pty.press("\x03").wait_for_exit(), 130);
    assert!(echoes(&pty));
}

#[test]
fn best_says_when_its_first_strategy_is_slow_to_come_and_can_be_stopped_then() {
    let home = Home::new();
    let mut child = start(&home, "exec pegwise strategy --board 7x8 --method best --time 0");
    let said = first_line(child.stderr.as_mut().unwrap());
    assert!(said.starts_with("A first strategy comes first"), "{said}");
    send(&child, &[SIGTERM]);
    assert_dies_of(SIGTERM, child);
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_is_a_refusal() {
    let home = Home::new();
    for options in ["", "--memory 20G"] {
        let run =
            home.run_script(&format!("ulimit -v 400000; pegwise strategy --board 8x8 {options}"));
        assert!(run.exits(3).stderr.contains("would need about"));
    }
    home.run_script("ulimit -v 400000; pegwise strategy --method optimal --threads 2").exits(0);
    let endless = home.run_script("ulimit -v 400000; yes '{' | pegwise verify /dev/stdin");
    assert!(endless.exits(3).stderr.contains("Out of memory"));
}
