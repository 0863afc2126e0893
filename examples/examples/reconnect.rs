//! A client that reconnects with back-off, run by `TokioDriver`.
//!
//! It starts its own server on the loopback interface. The server hangs up three times, then goes
//! silent in the middle of a download, and at last serves the rest. Each of those is an error, which
//! one `catch` takes until the client has failed too often.

use fsm_core::{TokioDriver, fsm};
use std::error::Error;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::task::JoinSet;

const POEM: [&str; 4] =
    ["states that sleep", "till something's due", "miss no deadline", "and poll for none"];

fsm! {
    #[fsm(drive)]
    machine Client(link: &mut Link) {
        events { Read(u32, io::Result<String>) }
        error: io::Error;

        state Online(attempt: u32 = link.next_attempt(), _reader: JoinSet<()> = link.connect()) {
            // Leaving drops `_reader`, which ends its task. What it had sent is of an old attempt.
            on Read(from, line) if from == *attempt try { link.receive(line?) } =>
                if link.lines.len() == POEM.len() { Complete } else { do { reset!('silence) } }
            'silence: after 500ms do { return Err(ErrorKind::TimedOut.into()) }

            catch error if let Some(wait) = link.back_off() => Waiting(wait) do {
                link.failures += 1;
                link.say(&format!("{error}; trying again in {wait:?}"));
            }
        }
        state Waiting(wait: Duration) { after *wait => Online; }
        final state Complete;
    }
}

struct Link {
    server: SocketAddr,
    events: UnboundedSender<ClientEvent>,
    began: Instant,
    attempts: u32,
    /// Since the last line was received.
    failures: u32,
    /// How many failures in a row are followed by another attempt.
    retries: u32,
    lines: Vec<String>,
}

impl Link {
    fn next_attempt(&mut self) -> u32 {
        self.attempts += 1;
        self.attempts
    }

    /// Asks for the lines that are still missing, in a task that reports to the machine.
    fn connect(&self) -> JoinSet<()> {
        self.say(&format!("connecting, attempt {}", self.attempts));
        let (server, events) = (self.server, self.events.clone());
        let (attempt, have) = (self.attempts, self.lines.len());
        let mut reader = JoinSet::new();
        reader.spawn(async move {
            let download = async {
                let mut stream = TcpStream::connect(server).await?;
                stream.write_all(format!("{have}\n").as_bytes()).await?;
                let mut lines = BufReader::new(stream).lines();
                while let Some(line) = lines.next_line().await? {
                    events.send(ClientEvent::Read(attempt, Ok(line))).ok();
                }
                io::Result::Ok(())
            };
            let error = download.await.err().unwrap_or_else(|| ErrorKind::UnexpectedEof.into());
            events.send(ClientEvent::Read(attempt, Err(error))).ok();
        });
        reader
    }

    fn receive(&mut self, line: String) {
        self.say(&format!("received {line:?}"));
        self.failures = 0;
        self.lines.push(line);
    }

    /// How long to wait before the next attempt, unless it is time to give up.
    fn back_off(&self) -> Option<Duration> {
        let wait =
            (Duration::from_millis(50) * 2u32.pow(self.failures)).min(Duration::from_secs(1));
        (self.failures < self.retries).then_some(wait)
    }

    fn say(&self, what: &str) {
        println!("{:>5} ms  {what}", self.began.elapsed().as_millis());
    }
}

async fn serve(listener: TcpListener) -> io::Result<()> {
    let mut kept_open = Vec::new();
    for lines_to_send in [0, 0, 0, 2, POEM.len()] {
        let mut stream = BufReader::new(listener.accept().await?.0);
        let mut request = String::new();
        stream.read_line(&mut request).await?;
        let have = request.trim().parse().map_err(io::Error::other)?;
        for line in POEM.iter().skip(have).take(lines_to_send) {
            stream.write_all(format!("{line}\n").as_bytes()).await?;
        }
        kept_open.extend((lines_to_send > 0).then_some(stream));
    }
    Ok(())
}

async fn download(retries: u32) -> Result<Vec<String>, Box<dyn Error>> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let (server, (events, inbox)) = (listener.local_addr()?, unbounded_channel());
    tokio::spawn(serve(listener));

    let (began, lines) = (Instant::now(), Vec::new());
    let mut link = Link { server, events, began, attempts: 0, failures: 0, retries, lines };
    let mut client = Client::start(&mut link)?;
    TokioDriver::new(inbox).try_run(&mut client, &mut link).await?;
    Ok(link.lines)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    println!("\n{}", download(8).await?.join("\n"));
    Ok(())
}

#[tokio::test]
async fn the_download_completes() {
    assert_eq!(download(8).await.unwrap(), POEM);
}

#[tokio::test]
async fn the_error_that_is_one_too_many_is_returned() {
    assert_eq!(download(2).await.unwrap_err().to_string(), "unexpected end of file");
}
