//! `replay --follow`. The server reads the file when it is asked, so no test has to wait.

use crate::browser::browse_page;
use crate::{cargo_fsm, json_in, replay, runs, scratch};
use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Stdio};

struct Server {
    process: Child,
    address: String,
    folder: PathBuf,
}

impl Server {
    /// Follows a file that is not there yet.
    fn start(name: &str) -> Self {
        let folder = scratch(name);
        let mut command = cargo_fsm(&folder, "replay");
        command.args(["--follow", "live.jsonl"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut process, mut url) = (command.spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let address = url.trim_start_matches("http://").trim_end_matches("/\n").to_owned();
        Self { process, address, folder }
    }

    fn write(&self, bytes: impl AsRef<[u8]>) {
        fs::write(self.folder.join("live.jsonl"), bytes).unwrap();
    }

    /// The status and the body.
    fn ask(&self, request: &str, host: &str) -> (u16, String) {
        let (mut stream, mut reply) = (TcpStream::connect(&self.address).unwrap(), String::new());
        stream.write_all(format!("{request} HTTP/1.0\r\nHost: {host}\r\n\r\n").as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
    }

    fn page(&self) -> String {
        self.ask("GET /", &self.address).1
    }

    fn steps(&self, known: usize) -> Value {
        self.ask(&format!("GET /steps/{known}"), &self.address).1.parse().unwrap()
    }

    /// The steps of the whole recording, as the page in a file has them.
    fn expected(&self, recording: &str) -> Value {
        json_in(&replay(&self.folder, recording).page(), "recording")["steps"].take()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn a_file_that_grows_by_any_pieces_gives_the_steps_of_the_whole() {
    let (server, mut random) = (Server::start("growing"), fastrand::Rng::with_seed(1));
    for recording in [runs::golem(), runs::sentry(), runs::caller(), runs::markup()] {
        let (mut steps, mut written) = (Vec::new(), recording.find('\n').unwrap());
        while written < recording.len() {
            written = recording.len().min(written + random.usize(1..60));
            server.write(&recording.as_bytes()[..written]);
            let reply = server.steps(steps.len());
            assert_eq!(reply["trouble"], Value::Null);
            steps.truncate(reply["news"]["from"].as_u64().unwrap() as usize);
            steps.extend_from_slice(reply["news"]["steps"].as_array().unwrap());
        }
        assert_eq!(Value::from(steps), server.expected(&recording));
    }
}

#[test]
fn a_restart_is_a_new_run_however_the_program_begins_its_file() {
    let server = Server::start("restarts");
    assert!(server.page().contains("Waiting for the program"));
    let (short, long) = (runs::ring(5), runs::ring(300));
    let later = long.replace(r#""t":299000000"#, r#""t":299000001"#);
    let mut runs = Vec::new();
    for (file, latest) in [
        (long.clone(), &long),
        (later.clone(), &later),
        (short.clone(), &short),
        (short.clone() + &long, &long),
        (format!("\u{FEFF}{}", short.replace('\n', "\r\n")), &short),
    ] {
        server.write(file);
        let reply = server.steps(0);
        assert_eq!(reply["news"]["steps"], server.expected(latest));
        assert!(!runs.contains(&reply["run"]));
        assert_eq!(json_in(&server.page(), "recording")["run"], reply["run"]);
        runs.push(reply["run"].clone());
    }
}

#[test]
fn the_steps_so_far_outlast_a_damaged_or_missing_file() {
    let (server, recording) = (Server::start("troubles"), runs::ring(2));
    let trouble = || {
        let reply = server.steps(0);
        assert_eq!(reply["news"]["steps"], server.expected(&recording));
        reply["trouble"].as_str().unwrap_or_default().to_owned()
    };
    server.write(recording.clone() + "oops\n");
    assert!(trouble().starts_with("Cannot follow live.jsonl: line 8 is damaged"));
    fs::remove_file(server.folder.join("live.jsonl")).unwrap();
    assert_eq!(trouble(), "Waiting for live.jsonl, which does not exist.");
    server.write("<b>\n");
    assert!(trouble().contains("it is not a recording"));
    server.write(&recording);
    assert_eq!(trouble(), "");
}

#[test]
fn only_the_page_and_its_steps_are_served_and_only_to_loopback_names() {
    let server = Server::start("refusals");
    server.write(runs::ring(2));
    assert!(server.address.starts_with("127.0.0.1:"));
    for (request, host, status) in [
        ("GET /", "LOCALHOST:8000", 200),
        ("GET /steps/0", "[::1]", 200),
        ("GET /", "game.example", 403),
        ("GET /steps/0", "localhost.example:80", 403),
        ("GET /steps/0", "127.0.0.1:80.example", 403),
        ("GET /", "", 403),
        ("POST /", "localhost", 405),
        ("GET /live.jsonl", "localhost", 404),
        ("GET /steps/../live.jsonl", "localhost", 404),
    ] {
        let (found, body) = server.ask(request, host);
        assert_eq!((found, body.contains("start")), (status, status == 200), "{request} to {host}");
    }
}

/// The page gets the server's real answers from a stand-in for `fetch`, at the test's own pace.
#[test]
#[ignore = "needs Chromium"]
fn the_page_follows_until_the_user_steps_back_and_again_after_live() {
    let server = Server::start("live");
    server.write(runs::ring(3));
    let (page, mut replies) = (server.page(), vec![server.steps(3)]);
    for (recording, known) in [(runs::ring(5), 3), (runs::ring(9), 5), (runs::golem(), 9)] {
        server.write(recording);
        replies.push(server.steps(known));
    }
    let stand_in = format!(
        "<body><script>const replies = {}; fetch = async () => ({{ json: () => replies[0] }})</script>",
        Value::from(replies)
    );
    let actions = "
        const look = () => user.see(`${user.position()}: ${user.find('#live').ariaPressed}`);
        const grow = async () => { replies.shift(); await user.wait(600); look() };
        look();
        await grow();
        user.press('ArrowLeft');
        await grow();
        user.find('#live').click(); look();
        user.scrub(1);
        await grow();
        user.see(user.text('#notice'));";
    let expected = json!([
        "Step 3 of 3 at 0.002s: true",
        "Step 5 of 5 at 0.004s: true",
        "Step 4 of 9 at 0.003s: false",
        "Step 9 of 9 at 0.008s: true",
        "Step 2 of 9 at 0.001s: false",
        "The program has begun a new run. Press Live to see it.",
    ]);
    let page = page.replacen("<body>", &stand_in, 1);
    assert_eq!(browse_page(&server.folder, &page, 1280, actions), expected);
}
