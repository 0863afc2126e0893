//! `--follow`: serves the page and its steps on the loopback address, and nothing else.

use super::follower::Follower;
use super::page;
use crate::error::{Error, Result, Status};
use crate::output;
use crate::recording::Steps;
use serde_json::json;
use std::net::Ipv4Addr;
use std::path::Path;
use tiny_http::{Header, Method, Request, Response, Server};

const HTML: &str = "text/html; charset=utf-8";
const TEXT: &str = "text/plain; charset=utf-8";

/// Runs until the process is interrupted.
pub fn serve(path: &Path, port: u16) -> Result<Status> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        Error::new(format!("cannot serve on port {port}: {cause}")).help("name another with --port")
    })?;
    let mut follower = Follower::new(path.to_owned());
    follower.catch_up();
    output::print(&format!("http://{}/\n", server.server_addr()))?;
    output::remark(&format!(
        "following `{}`; open that address, and end with Ctrl-C",
        path.display()
    ));
    follower.trouble().inspect(|trouble| output::remark(&format!("note: {trouble}")));

    for request in server.incoming_requests() {
        let (status, kind, body) = answer(&request, &mut follower);
        let headers = [
            ("Content-Type", kind),
            ("Cache-Control", "no-store"),
            ("X-Content-Type-Options", "nosniff"),
        ];
        let mut response = Response::from_data(body).with_status_code(status);
        for (name, value) in headers {
            response.add_header(Header::from_bytes(name, value).expect("these are ASCII"));
        }
        // A browser that has gone away is nobody's fault.
        let _ = request.respond(response);
    }
    Ok(Status::Success)
}

fn answer(request: &Request, follower: &mut Follower) -> (u16, &'static str, String) {
    if !is_addressed_to_loopback(request) {
        return (403, TEXT, "This page is served only as 127.0.0.1 or localhost.".to_owned());
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return (405, TEXT, "This page can only be read.".to_owned());
    }
    let known = request.url().strip_prefix("/steps/").and_then(|it| it.parse::<usize>().ok());
    if known.is_none() && request.url() != "/" {
        return (404, TEXT, "There is only the page at /.".to_owned());
    }
    follower.catch_up();
    match (known, &follower.recording) {
        (Some(known), recording) => {
            let from = known.saturating_sub(Steps::UNSETTLED);
            let news = recording.as_ref().map(|it| page::steps_from(it, from));
            let body = json!({ "run": follower.run, "trouble": follower.trouble(), "news": news });
            (200, "application/json", body.to_string())
        }
        (None, Some(recording)) => (200, HTML, page::render(recording, Some(follower.run))),
        (None, None) => (200, HTML, page::waiting(follower.trouble())),
    }
}

/// A web site can point a name of its own at the loopback address, and could then read the page.
/// Any port will do, since a tunnel may change it.
fn is_addressed_to_loopback(request: &Request) -> bool {
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    host.map(|header| header.value.as_str()).is_some_and(|host| {
        let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let name = with_port.map_or(host, |(name, _)| name);
        ["127.0.0.1", "localhost", "[::1]"].iter().any(|it| name.eq_ignore_ascii_case(it))
    })
}
