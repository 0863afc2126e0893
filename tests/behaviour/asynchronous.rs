//! `async machine`, polled by hand, as it needs no executor.

use crate::support::ms;
use fsm_core::{AsyncDrive, AsyncHandle, Fault, Hooks, fsm};
use std::cell::Cell;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

/// Gives a value after suspending once.
async fn later<T>(value: T) -> T {
    let mut is_ready = false;
    std::future::poll_fn(|_| match std::mem::replace(&mut is_ready, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
    .await;
    value
}

/// Polls at most this often, and then drops the future.
fn poll<T>(times: usize, future: impl Future<Output = T>) -> Option<T> {
    let (mut future, mut context) = (pin!(future), Context::from_waker(Waker::noop()));
    (0..times).find_map(|_| match future.as_mut().poll(&mut context) {
        Poll::Ready(value) => Some(value),
        Poll::Pending => None,
    })
}

pub fn finish<T>(future: impl Future<Output = T> + Send) -> T {
    poll(100, future).unwrap()
}

#[derive(Default)]
struct Wire(Vec<String>);

impl Wire {
    async fn send(&mut self, text: &str) {
        self.0.push(later(text).await.to_owned());
    }

    fn take(&mut self) -> String {
        std::mem::take(&mut self.0).join(" ")
    }
}

impl Hooks<LinkState> for Wire {
    fn on_enter(&mut self, state: LinkState) {
        self.0.push(format!("+{state}"));
    }
}

fsm! {
    #[fsm(drive)]
    async machine Link(wire: &mut Wire) {
        events { Dial(String), Data(String), Ack }
        phases { flush }
        hooks: wire;
        goto Down;
        state Down {
            defer Data(text) if later(!text.is_empty()).await for later(ms(50)).await;
            exit { wire.send("exit").await }
            on Dial(host) if later(host.len()).await > 1 => Up(later(host).await) do {
                wire.send("do").await
            }
        }
        parallel state Up(host: String, tries: u8 = later(0).await) {
            state Sending {
                on Data(ref text) do {
                    wire.send(text).await;
                    if *tries > 0 {
                        return;
                    }
                    raise!(Ack)
                }
                flush { wire.send(host).await }
            }
            state Counting {
                on Data(ref text) if later(text.len() > 1).await do { *tries += 1 }
                on Ack do { wire.send("ack").await }
                after later(ms(10)).await => Down;
                when later(*tries > 5).await => Down;
                always if later(*tries > 9).await => Down;
            }
        }
    }
}

#[test]
fn every_piece_of_user_code_may_await() {
    let wire = &mut Wire::default();
    let mut link = finish(Link::start(wire));
    assert!(finish(link.handle(LinkEvent::Data("hi".into()), wire)).deferred());
    assert!(!finish(link.handle(LinkEvent::Dial("x".into()), wire)).handled());
    finish(link.handle(LinkEvent::Dial("host".into()), wire));
    finish(link.flush(ms(0), wire));
    assert_eq!(wire.take(), "+Down exit do +Up +Sending +Counting hi ack host");
    assert!(finish(link.update(ms(10), wire)).moved());
    assert!(finish(link.goto(LinkState::Down, wire)).handled());
    finish(link.restart(wire));
    finish(link.stop(wire));
    assert_eq!(wire.take(), "+Down exit +Down exit");
}

#[test]
fn a_call_dropped_at_any_await_leaves_the_machine_usable_or_poisoned() {
    let wire = &mut Wire::default();
    let mut fates = Vec::new();
    for polls in 0.. {
        let mut link = finish(Link::start(wire));
        if poll(polls, link.handle(LinkEvent::Dial("host".into()), wire)).is_some() {
            break;
        }
        let active: Vec<_> = link.active().map(LinkState::name).collect();
        assert!(active == ["Down"] || active == ["Up", "Sending", "Counting"]);
        let next = finish(link.try_handle(LinkEvent::Ack, wire));
        fates.push((link.state(), matches!(next, Err(Fault::Poisoned { .. }))));
        finish(link.restart(wire));
        assert!(finish(link.handle(LinkEvent::Dial("host".into()), wire)).moved());
    }
    fates.dedup();
    let expected =
        [(LinkState::Down, false), (LinkState::Sending, true), (LinkState::Sending, false)];
    assert_eq!(fates, expected);
}

#[test]
fn a_machine_without_fields_survives_cancellation_with_its_timeout() {
    fsm! {
        async machine Dialer {
            events { Dial }
            state Idle { on Dial => Dialing; }
            state Dialing {
                enter { std::future::pending().await }
                after 1s => Idle;
            }
        }
    }
    let mut dialer = finish(Dialer::start());
    assert_eq!(poll(3, dialer.handle(DialerEvent::Dial)), None);
    assert_eq!(dialer.state(), DialerState::Dialing);
    finish(dialer.update(Duration::from_secs(1)));
    assert_eq!(dialer.state(), DialerState::Idle);
}

#[test]
fn a_kept_event_outlives_a_call_dropped_in_its_guard() {
    fsm! {
        async machine Desk(served: &mut u8) {
            events { Job, Open }
            on Open => Serving;
            state Shut { defer Job; }
            state Serving { on Job if later(true).await do { *served += 1 } }
        }
    }
    let mut served = 0;
    let mut desk = finish(Desk::start(&mut served));
    finish(desk.handle(DeskEvent::Job, &mut served));
    assert_eq!(poll(1, desk.handle(DeskEvent::Open, &mut served)), None);
    finish(desk.handle(DeskEvent::Open, &mut served));
    assert_eq!(served, 1);
}

#[test]
fn the_future_is_send_without_anything_being_sync() {
    fsm! {
        async machine Lonely(count: &mut Cell<u8>) {
            events { Add(Cell<u8>), Echo }
            parallel state Both(own: Cell<u8> = Cell::new(1)) {
                state A {
                    on Add(more) if more.get() > 0 => A do {
                        later(()).await;
                        count.set(more.get() + own.get())
                    }
                }
                state B { on Add if own.get() > 0 do { later(()).await; raise!(Echo) } }
                on Echo if own.get() > 0 do { later(()).await; own.set(0) }
                every ms(own.get().into()) do { later(()).await }
            }
        }
    }
    let mut count = Cell::new(0);
    let mut lonely = finish(Lonely::start(&mut count));
    finish(lonely.handle(LonelyEvent::Add(Cell::new(2)), &mut count));
    finish(lonely.update(ms(1), &mut count));
    assert_eq!(count.get(), 3);
}

#[test]
fn the_context_may_be_generic_borrowed_or_not_send() {
    fsm! {
        async machine Local<F: AsyncFnMut(&str)>(send: &mut F, prefix: &std::rc::Rc<str>) {
            events<'a> { Line(&'a str) }
            state On { on Line(line) do { send(prefix).await; send(line).await } }
        }
    }
    let (mut text, prefix) = (String::new(), "> ".into());
    let mut send = async |part: &str| text += later(part).await;
    let run = async {
        let mut local = Local::start(&mut send, &prefix).await;
        local.handle(LocalEvent::Line(&String::from("hi")), &mut send, &prefix).await
    };
    assert!(poll(9, run).unwrap().handled());
    assert_eq!(text, "> hi");
}

#[test]
fn generic_code_drives_it() {
    async fn once<M: AsyncHandle<E, Cx>, E, Cx>(event: E, mut cx: Cx) -> Result<M::State, Fault> {
        let mut machine = <M as AsyncDrive<Cx>>::try_start(&mut cx).await?;
        machine.try_handle(event, &mut cx).await?;
        Ok(machine.state())
    }
    let wire = &mut Wire::default();
    assert_eq!(
        finish(once::<Link, _, _>(LinkEvent::Dial("host".into()), wire)),
        Ok(LinkState::Sending)
    );
}
