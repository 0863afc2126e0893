//! rust-analyzer completes code that is half typed, inside a machine and after it.

use super::Project;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

/// Each `// offers` names what should be offered after the last dot of its line.
const GAME: &str = r#"
pub struct Body { pub speed: f32 }
impl Body { pub fn jump(&mut self) {} }
pub struct Prey { pub weight: u32 }

fsm_core::fsm! {
    machine InHook(body: &mut Body) {
        state Idle { enter { body. } } // offers speed jump
    }
}
fsm_core::fsm! {
    machine InAction(body: &mut Body) {
        events { Go }
        state Idle { on Go => Idle do { let fast = true; body. } } // offers speed jump
    }
}
fsm_core::fsm! {
    machine InGuard(body: &mut Body) {
        events { Go }
        state Idle { on Go if body. => Idle; } // offers speed jump
    }
}
fsm_core::fsm! {
    machine OnField {
        events { See(Prey) }
        state Idle { on See(prey) => Chase(prey); }
        state Chase(prey: Prey) { update { prey. } } // offers weight
    }
}
fsm_core::fsm! {
    machine AtWork(body: &mut Body, seen: Option<&Prey>) {
        events { Go, Stop, Turn }
        state Idle {
            on Go if let Some(prey) = seen && prey. => Idle; // offers weight
            on Stop try { let speed = body. } => Idle; // offers speed jump
            on Turn => match body. { _ => Idle } // offers speed jump
        }
    }
}
fsm_core::fsm! {
    machine Switched(body: &mut Body) {
        #[cfg(not(doc))]
        state Idle { enter { body. } } // offers speed jump
        #[cfg(any(windows, target_os = "none", debug_assertions))]
        state Other { enter { body. } } // offers speed jump
    }
}
fsm_core::fsm! {
    machine Whole {
        events { Go }
        state Idle { on Go => Idle; }
    }
}

fn main() {
    let mut machine = Whole::start();
    machine. // offers handle update state is_in
}
"#;

#[test]
#[ignore = "needs FSM_TOOLCHAIN"]
fn members_are_offered_after_a_dot() {
    let project = Project::new("completion", GAME);
    let (mut server, mut places) = (Server::start(&project), 0);
    for (line, text) in project.source.lines().enumerate() {
        let Some((code, wanted)) = text.split_once(" // offers ") else { continue };
        let position = json!({ "line": line, "character": code.rfind('.').unwrap() + 1 });
        let document = json!({ "uri": format!("file://{}/src/main.rs", project.folder.display()) });
        let answer = server.ask(
            "textDocument/completion",
            json!({ "textDocument": document, "position": position }),
        );
        let items = answer["items"].as_array().unwrap_or_else(|| panic!("nothing at `{code}`"));
        let offered = Vec::from_iter(items.iter().filter_map(|item| item["filterText"].as_str()));
        for name in wanted.split(' ') {
            assert!(offered.contains(&name), "no `{name}` at `{code}`, only {offered:?}");
        }
        places += 1;
    }
    assert_eq!(places, 10);
}

struct Server {
    process: Child,
    answers: BufReader<ChildStdout>,
    requests: i32,
}

impl Server {
    /// Returns when the server has loaded the project and built its macros.
    fn start(project: &Project) -> Self {
        let mut command = project.command("rust-analyzer");
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        let mut server = Self { process, answers, requests: 0 };
        let setup = json!({
            "rootUri": format!("file://{}", project.folder.display()),
            "capabilities": { "experimental": { "serverStatusNotification": true } },
            "initializationOptions": { "checkOnSave": false, "cachePriming": { "enable": false } },
        });
        server.ask("initialize", setup);
        server.send(Notification::new("initialized".to_owned(), json!({})).into());
        while !matches!(server.receive(), Message::Notification(it) if it.params["quiescent"] == true)
        {
        }
        server
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.requests += 1;
        self.send(Request::new(self.requests.into(), method.to_owned(), params).into());
        loop {
            if let Message::Response(response) = self.receive() {
                assert!(response.error.is_none(), "{method}: {:?}", response.error);
                return response.result.unwrap_or_default();
            }
        }
    }

    fn send(&mut self, message: Message) {
        message.write(self.process.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive(&mut self) -> Message {
        Message::read(&mut self.answers).unwrap().expect("rust-analyzer has stopped")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // It may have stopped already.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
