//! Proves the optimum of a word list after a given opening, within six guesses, side by side
//! with alex1770/wordle. Each has one thread, and is timed by the CPU that it uses.
//!
//! ```sh
//! cargo bench --bench words -- PEER wordlist_orig_hidden wordlist_orig_all [OPENING...]
//! ```
//!
//! `PEER` is that program's binary, and the lists come with it.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

use serde_json::Value;
use tempfile::TempDir;

/// When set, this program is `pegwise`, and writes its peak memory to the file named. A process
/// can read only its own peak without `unsafe`.
const STAND_IN: &str = "PEGWISE_BENCH_PEAK";
const KNOWN: [(&str, u64); 2] = [("SALET", 7920), ("CRANE", 7930)];
const TARGET_RATIO: f64 = 2.0;
const TARGET_MIB: f64 = 256.0;

fn main() -> ExitCode {
    if let Some(peak) = std::env::var_os(STAND_IN) {
        let status = pegwise::cli_main();
        fs::write(peak, fs::read("/proc/self/status").unwrap_or_default()).unwrap();
        return status;
    }
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let [peer, secrets, guesses, more @ ..] = &args[..] else {
        println!("Skipped: give the peer's binary, its list of secrets and its list of guesses.");
        return ExitCode::SUCCESS;
    };
    let whole = |path: &String| fs::canonicalize(path).expect(path).display().to_string();
    let [peer, secrets, guesses] = [peer, secrets, guesses].map(whole);
    let ours = std::env::current_exe().unwrap().display().to_string();
    let known = KNOWN.map(|(opening, total)| (opening, Some(total)));
    let mut all_met = true;
    println!("opening  total   pegwise      peer   ratio      peak");
    for (opening, total) in known.into_iter().chain(more.iter().map(|word| (&word[..], None))) {
        let folder = TempDir::new().unwrap();
        let options = "strategy --method optimal --scoring positional --max-depth 6 --threads 1";
        let mut line = Vec::from_iter([&ours[..]].into_iter().chain(options.split(' ')));
        line.extend([
            "--words",
            &secrets,
            "--guess-words",
            &guesses,
            "--opening",
            opening,
            "--json",
        ]);
        let (output, our_time) = run(&line, folder.path());
        let built: Value = serde_json::from_str(&output).unwrap();
        let found = built["total"].as_u64().unwrap();
        assert!(built["proven_optimal"] == true && total.is_none_or(|it| it == found), "{built}");

        let options = [
            format!("-h{secrets}"),
            format!("-a{guesses}"),
            format!("-w{}", opening.to_lowercase()),
        ];
        let line = Vec::from_iter([&peer].into_iter().chain(&options).map(String::as_str));
        let (output, peer_time) = run(&line, folder.path());
        let score = output.lines().rfind(|line| line.starts_with("Best first guess score"));
        assert!(score.is_some_and(|line| line.ends_with(&format!(" {found}"))), "{output}");

        let (ratio, peak) = (peer_time / our_time, peak_mib(&folder.path().join("peak")));
        let is_met = ratio >= TARGET_RATIO && peak.is_none_or(|peak| peak <= TARGET_MIB);
        let peak = peak.map_or("unknown".to_owned(), |peak| format!("{peak:.0} MiB"));
        let note = if is_met { "" } else { "  misses the target" };
        println!(
            "{opening:7}  {found:5}  {our_time:6.2} s  {peer_time:6.2} s  {ratio:5.1}x  {peak:>8}{note}"
        );
        all_met &= is_met;
    }
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The output of a command line, and its seconds of CPU: the median of three runs.
fn run(line: &[&str], folder: &Path) -> (String, f64) {
    let mut runs = [(); 3].map(|()| {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#""$@" && times >&2"#, "sh"]).args(line).current_dir(folder);
        let output = shell.env(STAND_IN, "peak").env("PEGWISE_HOME", folder).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{line:?}: {errors}");
        // The last line is the child's user and system time, such as `0m1.25s 0m0.04s`.
        let seconds = errors.lines().last().unwrap().split_whitespace().map(|time| {
            let (minutes, seconds) = time.trim_end_matches('s').split_once('m').unwrap();
            60.0 * minutes.parse::<f64>().unwrap() + seconds.parse::<f64>().unwrap()
        });
        (String::from_utf8_lossy(&output.stdout).into_owned(), seconds.sum::<f64>())
    });
    runs.sort_by(|a, b| a.1.total_cmp(&b.1));
    let [_, median, _] = runs;
    median
}

/// Only Linux tells it.
fn peak_mib(status: &Path) -> Option<f64> {
    let status = fs::read_to_string(status).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().strip_suffix(" kB")?.parse::<f64>().ok()? / 1024.0)
}
