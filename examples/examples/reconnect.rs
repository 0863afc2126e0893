//! A client that reconnects with back-off, run by `TokioDriver`.
//!
//! It starts its own server on the loopback interface. The server hangs up three times, then goes
//! silent in the middle of a download, and at last serves the rest. Each of those is an error, which
//! one `catch` takes until the client has failed too often.

use fsm_core::driver::NoEvents;
use fsm_core::{TokioDriver, fsm};
use std::error::Error;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::net::{TcpListener, TcpStream};

const POEM: [&str; 4] =
    ["states that sleep", "till something's due", "miss no deadline", "and poll for none"];

type Reader = Lines<BufReader<TcpStream>>;

fsm! {
    #[fsm(drive)]
    async machine Client(link: &mut Link) {
        error: io::Error;

        state Online {
            // Leaving drops the future that is waiting, and with `reader` the connection.
            state Connecting {
                await reader = link.connect() try { let reader = reader?; } => Reading(reader);
            }
            state Reading(reader: Reader) {
                await line = reader.next_line() try {
                    link.receive(line?.ok_or(ErrorKind::UnexpectedEof)?)
                } => if link.lines.len() == POEM.len() { Complete } else { do { reset!('silence) } }
            }
            #[fsm(allow(restarted_await))]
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
    began: Instant,
    /// Since the last line was received.
    failures: u32,
    /// How many failures in a row are followed by another attempt.
    retries: u32,
    lines: Vec<String>,
}

impl Link {
    /// Asks for the lines that are still missing.
    async fn connect(&self) -> io::Result<Reader> {
        self.say("connecting");
        let mut stream = TcpStream::connect(self.server).await?;
        stream.write_all(format!("{}\n", self.lines.len()).as_bytes()).await?;
        Ok(BufReader::new(stream).lines())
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
    let server = listener.local_addr()?;
    tokio::spawn(serve(listener));

    let (began, lines) = (Instant::now(), Vec::new());
    let mut link = Link { server, began, failures: 0, retries, lines };
    let mut client = Client::start(&mut link).await?;
    TokioDriver::new(NoEvents).try_run_async(&mut client, &mut link).await?;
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
