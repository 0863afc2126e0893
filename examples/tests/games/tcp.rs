//! Sections are those of RFC 9293.

use fsm_examples::tcp::Control::{Fin, Rst, Syn};
use fsm_examples::tcp::TcpEvent::{Abort, ActiveOpen, Arrive, Close, PassiveOpen, Send};
use fsm_examples::tcp::TcpState::*;
use fsm_examples::tcp::{self, Control, Endpoint, MSL, Segment, Seq, Signal, USER_TIMEOUT};
use fsm_examples::tcp::{TcpEvent, TcpState};
use std::time::Duration;

const SECOND: Duration = Duration::from_secs(1);

/// Our numbers start at 100 and the peer's at 300, so these are SND.NXT and RCV.NXT.
const SEQUENCED: [(TcpState, u32, u32); 8] = [
    (SynReceived, 101, 301),
    (Established, 101, 301),
    (FinWait1, 102, 301),
    (FinWait2, 102, 301),
    (CloseWait, 101, 302),
    (Closing, 102, 302),
    (LastAck, 102, 302),
    (TimeWait, 102, 302),
];

fn seg(seq: u32, ack: impl Into<Option<u32>>, control: impl Into<Option<Control>>) -> Segment {
    Segment::bare(Seq(seq), ack.into().map(Seq), control.into())
}

fn text(seq: u32, ack: u32, data: &str) -> Segment {
    Segment { data: data.into(), ..seg(seq, ack, None) }
}

fn endpoint_in(state: TcpState) -> Endpoint {
    let (mut end, event) = match state {
        Listen => (endpoint_in(Closed), PassiveOpen),
        SynSent => (endpoint_in(Closed), ActiveOpen),
        SynReceived => (endpoint_in(Listen), Arrive(seg(300, None, Syn))),
        Established => (endpoint_in(SynReceived), Arrive(seg(301, 101, None))),
        FinWait1 => (endpoint_in(Established), Close),
        FinWait2 => (endpoint_in(FinWait1), Arrive(seg(301, 102, None))),
        CloseWait => (endpoint_in(Established), Arrive(seg(301, 101, Fin))),
        Closing => (endpoint_in(FinWait1), Arrive(seg(301, 101, Fin))),
        LastAck => (endpoint_in(CloseWait), Close),
        TimeWait => (endpoint_in(FinWait2), Arrive(seg(301, 102, Fin))),
        _ => return Endpoint::new(100),
    };
    end.handle(event);
    end.tcb.signals.clear();
    assert_eq!(end.tcp.state(), state);
    end
}

/// Checks what one event leads to, sends and signals.
#[track_caller]
fn check(from: TcpState, event: TcpEvent, to: TcpState, sent: &[Segment], signals: &[Signal]) {
    let mut end = endpoint_in(from);
    let answers = end.handle(event.clone());
    let actual = (end.tcp.state(), &answers[..], &end.tcb.signals[..]);
    assert_eq!(actual, (to, sent, signals), "{event:?} in {from}");
}

/// Section 3.10.1.
#[test]
fn open() {
    check(Closed, PassiveOpen, Listen, &[], &[]);
    for state in [Closed, Listen] {
        check(state, ActiveOpen, SynSent, &[seg(100, None, Syn)], &[]);
    }
    for state in SEQUENCED.map(|(state, ..)| state).into_iter().chain([SynSent]) {
        check(state, ActiveOpen, state, &[], &[Signal::AlreadyExists]);
        check(state, PassiveOpen, state, &[], &[Signal::AlreadyExists]);
    }
}

/// Sections 3.10.2 and 3.10.4.
#[test]
fn send_and_close() {
    let hi = || Send(b"hi".to_vec());
    check(Listen, hi(), SynSent, &[seg(100, None, Syn)], &[]);
    check(SynSent, hi(), SynSent, &[], &[]);
    check(SynReceived, hi(), SynReceived, &[], &[]);
    check(Established, hi(), Established, &[text(101, 301, "hi")], &[]);
    check(CloseWait, hi(), CloseWait, &[text(101, 302, "hi")], &[]);

    check(Listen, Close, Closed, &[], &[]);
    check(SynSent, Close, Closed, &[], &[]);
    check(SynReceived, Close, FinWait1, &[seg(101, 301, Fin)], &[]);
    check(Established, Close, FinWait1, &[seg(101, 301, Fin)], &[]);
    check(CloseWait, Close, LastAck, &[seg(101, 302, Fin)], &[]);

    for call in [hi(), Close] {
        check(Closed, call.clone(), Closed, &[], &[Signal::DoesNotExist]);
        for state in [FinWait1, FinWait2, Closing, LastAck, TimeWait] {
            check(state, call.clone(), state, &[], &[Signal::AlreadyClosing]);
        }
    }
}

/// Section 3.10.4.
#[test]
fn a_close_behind_queued_text_waits_for_established() {
    let mut end = endpoint_in(SynReceived);
    end.handle(Send(b"hi".to_vec()));
    assert_eq!((end.handle(Close), end.tcp.state()), (vec![], SynReceived));
    let sent = end.handle(Arrive(seg(301, 101, None)));
    assert_eq!((sent, end.tcp.state()), (vec![text(101, 301, "hi"), seg(103, 301, Fin)], FinWait1));
}

/// Section 3.10.5.
#[test]
fn abort() {
    check(Closed, Abort, Closed, &[], &[Signal::DoesNotExist]);
    for state in [Listen, SynSent, Closing, LastAck, TimeWait] {
        check(state, Abort, Closed, &[], &[]);
    }
    for &(state, snd_nxt, _) in &SEQUENCED[..5] {
        check(state, Abort, Closed, &[seg(snd_nxt, None, Rst)], &[]);
    }
}

/// Sections 3.10.7.1 and 3.10.7.2.
#[test]
fn segments_in_closed_and_listen() {
    for state in [Closed, Listen] {
        check(state, Arrive(seg(300, 7, Rst)), state, &[], &[]);
        check(state, Arrive(seg(300, 7, Syn)), state, &[seg(7, None, Rst)], &[]);
    }
    check(Closed, Arrive(seg(300, None, Syn)), Closed, &[seg(0, 301, Rst)], &[]);
    check(Listen, Arrive(seg(300, None, Syn)), SynReceived, &[seg(100, 301, Syn)], &[]);
    check(Listen, Arrive(seg(300, None, Fin)), Listen, &[], &[]);
}

/// Section 3.10.7.3.
#[test]
fn segments_in_syn_sent() {
    for ack in [100, 102] {
        check(SynSent, Arrive(seg(300, ack, Syn)), SynSent, &[seg(ack, None, Rst)], &[]);
        check(SynSent, Arrive(seg(0, ack, Rst)), SynSent, &[], &[]);
    }
    check(SynSent, Arrive(seg(0, 101, Rst)), Closed, &[], &[Signal::Reset]);
    check(SynSent, Arrive(seg(0, None, Rst)), SynSent, &[], &[]);
    check(SynSent, Arrive(seg(300, 101, Syn)), Established, &[seg(101, 301, None)], &[]);
    check(SynSent, Arrive(seg(300, None, Syn)), SynReceived, &[seg(100, 301, Syn)], &[]);
    check(SynSent, Arrive(seg(300, 101, Fin)), SynSent, &[], &[]);
}

/// Section 3.10.7.4, the first to the fourth check.
#[test]
fn sequence_numbers_resets_and_syns() {
    for (state, ours, theirs) in SEQUENCED {
        let ack = [seg(ours, theirs, None)];
        for outside in [theirs - 1, theirs + 65_535] {
            check(state, Arrive(seg(outside, ours, None)), state, &ack, &[]);
            check(state, Arrive(seg(outside, None, Rst)), state, &[], &[]);
        }
        check(state, Arrive(seg(theirs + 1, None, Rst)), state, &ack, &[]);

        let (reset, syn) = (Arrive(seg(theirs, None, Rst)), Arrive(seg(theirs + 9, None, Syn)));
        match state {
            SynReceived => check(state, reset, Listen, &[], &[]),
            Closing | LastAck | TimeWait => check(state, reset, Closed, &[], &[]),
            _ => check(state, reset, Closed, &[], &[Signal::Reset]),
        }
        match state {
            SynReceived => check(state, syn, Listen, &[], &[]),
            _ => check(state, syn, state, &ack, &[]),
        }
    }
}

/// Section 3.10.7.4, the second and fourth checks, after an active open.
#[test]
fn crossed_syns_never_return_to_listen() {
    let mut end = endpoint_in(SynSent);
    end.handle(Arrive(seg(300, None, Syn)));
    assert_eq!(end.handle(Arrive(seg(400, None, Syn))), [seg(101, 301, None)]);
    end.handle(Arrive(seg(301, None, Rst)));
    assert_eq!((end.tcp.state(), end.tcb.signals), (Closed, vec![Signal::Refused]));
}

/// Section 3.10.7.4, the fifth check.
#[test]
fn acknowledgments() {
    for ack in [100, 102] {
        check(SynReceived, Arrive(seg(301, ack, None)), SynReceived, &[seg(ack, None, Rst)], &[]);
    }
    check(Established, Arrive(seg(301, None, Fin)), Established, &[], &[]);
    check(Established, Arrive(seg(301, 102, Fin)), Established, &[seg(101, 301, None)], &[]);
    for (from, theirs, to) in
        [(FinWait1, 301, FinWait2), (Closing, 302, TimeWait), (LastAck, 302, Closed)]
    {
        check(from, Arrive(seg(theirs, 101, None)), from, &[], &[]);
        check(from, Arrive(seg(theirs, 102, None)), to, &[], &[]);
    }
}

/// Section 3.10.7.4, the seventh step.
#[test]
fn only_new_text_in_order_is_delivered() {
    let mut end = endpoint_in(Established);
    for (seq, data, ack) in [(301, "ab", 303), (305, "ef", 303), (302, "bcd", 305), (301, "a", 305)]
    {
        assert_eq!(end.handle(Arrive(text(seq, 101, data))), [seg(101, ack, None)]);
    }
    end.handle(Arrive(seg(305, 101, Fin)));
    end.handle(Arrive(text(306, 101, "late")));
    assert_eq!(end.tcb.received, b"abcd");
}

/// Section 3.10.7.4, the eighth check.
#[test]
fn fins() {
    for (from, acked, ours, to) in [
        (SynReceived, 101, 101, CloseWait),
        (Established, 101, 101, CloseWait),
        (FinWait1, 101, 102, Closing),
        (FinWait1, 102, 102, TimeWait),
        (FinWait2, 102, 102, TimeWait),
    ] {
        let ack = [seg(ours, 302, None)];
        check(from, Arrive(seg(301, acked, Fin)), to, &ack, &[Signal::PeerClosed]);
    }
    for &(state, ours, _) in &SEQUENCED[4..] {
        check(state, Arrive(seg(301, 101, Fin)), state, &[seg(ours, 302, None)], &[]);
    }
}

#[test]
fn time_wait_lasts_2_msl_from_the_last_fin() {
    let mut end = endpoint_in(TimeWait);
    end.wait(MSL);
    end.handle(Arrive(seg(301, 102, Fin)));
    assert_eq!((end.wait(2 * MSL - SECOND), end.tcp.state()), (vec![], TimeWait));
    assert_eq!((end.wait(SECOND), end.tcp.state()), (vec![], Closed));
}

#[test]
fn retransmission_backs_off_until_the_user_timeout() {
    let mut end = endpoint_in(SynSent);
    let (mut now, mut repeats) = (Duration::ZERO, Vec::new());
    while let Some(wait) = end.tcp.next_deadline() {
        now += wait;
        for repeat in end.wait(wait) {
            assert_eq!(repeat, seg(100, None, Syn));
            repeats.push(now.as_secs());
        }
    }
    assert_eq!(repeats, [1, 3, 7, 15, 31, 63, 123, 183, 243]);
    assert_eq!((now, end.tcp.state()), (USER_TIMEOUT, Closed));
    assert_eq!(end.tcb.signals, [Signal::TimedOut]);
}

#[test]
fn only_an_ack_of_new_text_restarts_the_timer() {
    let mut end = endpoint_in(Established);
    end.handle(Send(b"a".to_vec()));
    assert_eq!(end.wait(2 * SECOND + SECOND / 2), [text(101, 301, "a")]);
    end.handle(Send(b"b".to_vec()));
    end.handle(Arrive(seg(301, 101, None)));
    assert_eq!(end.tcp.next_deadline(), Some(SECOND / 2));
    end.handle(Arrive(seg(301, 102, None)));
    assert_eq!(end.wait(SECOND), [text(102, 301, "b")]);
    end.handle(Arrive(seg(301, 103, None)));
    assert_eq!(end.tcp.next_deadline(), None);
}

#[test]
fn text_survives_loss_duplicates_reordering_and_wrapping_numbers() {
    for seed in 0..40 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let messages = [1_500, 700].map(|length| Vec::from_iter((0..length).map(|_| dice.u8(..))));
        let mut ends = [Endpoint::new(u32::MAX - 600), Endpoint::new(u32::MAX)];
        // For each end, the segments on their way to it.
        let mut wires = [Vec::new(), Vec::new()];
        wires[0] = ends[1].handle(if seed % 2 == 0 { PassiveOpen } else { ActiveOpen });
        wires[1] = ends[0].handle(ActiveOpen);

        let mut has_sent = [false; 2];
        for turn in 0..2_000 {
            let (at, peer) = (turn % 2, 1 - turn % 2);
            let mut sent = ends[at].wait(SECOND / 2);
            if !wires[at].is_empty() {
                let segment = wires[at].swap_remove(dice.usize(..wires[at].len()));
                for _ in 0..[0, 1, 1, 1, 2][dice.usize(..5)] {
                    sent.extend(ends[at].handle(Arrive(segment.clone())));
                }
            }
            if !has_sent[at] && matches!(ends[at].tcp.state(), Established | CloseWait) {
                has_sent[at] = true;
                sent.extend(ends[at].handle(Send(messages[at].clone())));
                sent.extend(ends[at].handle(Close));
            }
            wires[peer].extend(sent);
        }
        for (end, expected) in ends.iter().zip(messages.iter().rev()) {
            assert_eq!((end.tcp.state(), &end.tcb.received), (Closed, expected), "seed {seed}");
            assert_eq!(end.tcb.signals, [Signal::PeerClosed], "seed {seed}");
        }
    }
}

#[test]
fn the_demo_opens_and_closes_in_the_usual_order() {
    let timeline = tcp::demo();
    let connection = |actor| {
        let route = crate::route(&timeline, actor).replace("+Quiet", "");
        Vec::from_iter(route.split(' ').filter(|it| !["Quiet", "InFlight"].contains(it))).join(" ")
    };
    assert_eq!(
        connection("client"),
        "Closed SynSent Established FinWait1 FinWait2 TimeWait Closed"
    );
    assert_eq!(
        connection("server"),
        "Closed Listen SynReceived Established CloseWait LastAck Closed"
    );
}
