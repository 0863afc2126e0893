//! The TCP connection machine of RFC 9293, section 3.10, with a retransmission timer and no I/O.
//!
//! Resets and SYNs are challenged as that section describes for RFC 5961. Left out are options,
//! urgent data, flow and congestion control, round-trip estimates, and holding segments that arrive
//! out of order, which the peer then sends again.

mod demo;
mod endpoint;
mod segment;
mod tcb;

pub use demo::demo;
pub use endpoint::Endpoint;
pub use segment::{Control, Segment, Seq};
pub use tcb::{Signal, Tcb};

use Control::{Rst, Syn};
use std::time::Duration;

/// The longest that a segment lives in the network.
pub const MSL: Duration = Duration::from_secs(120);
/// How long a segment may go unacknowledged before the connection is given up.
pub const USER_TIMEOUT: Duration = Duration::from_secs(300);

const FIRST_RTO: Duration = Duration::from_secs(1);
const MAX_RTO: Duration = Duration::from_secs(60);

fsm_core::fsm! {
    /// One segment can acknowledge our FIN and carry the peer's. `Tcb::receive` notes both facts,
    /// and the `always` transitions then follow them, in the RFC's order.
    #[fsm(deny(unhandled_event))]
    pub machine Tcp(tcb: &mut Tcb) {
        #[derive(Clone, Debug)]
        events { PassiveOpen, ActiveOpen, Send(Vec<u8>), Close, Abort, Arrive(Segment) }
        hooks: tcb.journal;

        assert can_reach Closed;

        state Closed {
            enter { tcb.flush() }
            on PassiveOpen => Listen;
            on ActiveOpen => SynSent;
            on Arrive(ref seg) do { tcb.refuse(seg) }
            on Send | Close | Abort do { tcb.signal(Signal::DoesNotExist) }
        }

        parallel state Open {
            state Connection {
                on PassiveOpen | ActiveOpen do { tcb.signal(Signal::AlreadyExists) }
                on Abort => Closed;

                state Listen {
                    enter { tcb.flush() }
                    on ActiveOpen => SynSent;
                    on Send(ref data) => SynSent do { tcb.queue(data) }
                    on Close => Closed;
                    on Arrive(ref seg) => match (seg.control, seg.ack) {
                        (_, Some(_)) => do { tcb.refuse(seg) },
                        (Some(Syn), None) => SynReceived(true) do { tcb.accept(seg) },
                        _ => do {},
                    }
                }
                state SynSent {
                    enter { tcb.send_syn() }
                    on Send(ref data) do { tcb.queue(data) }
                    on Close => Closed;
                    on Arrive(ref seg) => match (seg.control, seg.ack) {
                        _ if tcb.has_wrong_ack(seg) => do { tcb.refuse(seg) },
                        (Some(Rst), Some(_)) => Closed do { tcb.signal(Signal::Reset) },
                        (Some(Syn), Some(_)) => Established do { tcb.complete_handshake(seg) },
                        (Some(Syn), None) => SynReceived(false) do { tcb.cross_syns(seg) },
                        _ => do {},
                    }
                }

                // The states in which both sequence numbers are known.
                state Sequenced {
                    on Send | Close do { tcb.signal(Signal::AlreadyClosing) }
                    on Arrive(ref seg) if tcb.is_reset_by(seg) => Closed;
                    on Arrive(ref seg) do { tcb.receive(seg) }

                    // At least one side may still send, so an abrupt end is worth telling.
                    state Live {
                        on Abort => Closed do { tcb.send_reset() }
                        on Arrive(ref seg) if tcb.is_reset_by(seg) => Closed do {
                            tcb.signal(Signal::Reset)
                        }

                        state SynReceived(passive: bool) {
                            on Send(ref data) do { tcb.queue(data) }
                            defer Close if tcb.has_queued();
                            on Close => FinWait1;
                            on Arrive(ref seg) if *passive && tcb.is_disowned_by(seg) => Listen;
                            on Arrive(ref seg) if tcb.is_reset_by(seg) => Closed do {
                                tcb.signal(Signal::Refused)
                            }
                            on Arrive(ref seg)
                                if tcb.reaches_ack_check(seg) && tcb.has_wrong_ack(seg)
                                do { tcb.refuse(seg) }
                            always if tcb.all_acked() => Established;
                        }
                        state Established {
                            enter { tcb.send_queued() }
                            on Send(ref data) do { tcb.send(data) }
                            on Close => FinWait1;
                            always if tcb.peer_closed() => CloseWait;
                        }
                        state FinWait1 {
                            enter { tcb.send_fin() }
                            always if tcb.all_acked() => FinWait2;
                            always if tcb.peer_closed() => Closing;
                        }
                        state FinWait2 { always if tcb.peer_closed() => TimeWait; }
                        state CloseWait {
                            on Send(ref data) do { tcb.send(data) }
                            on Close => LastAck do { tcb.send_fin() }
                        }
                    }
                    state Closing { always if tcb.all_acked() => TimeWait; }
                    state LastAck { always if tcb.all_acked() => Closed; }
                    state TimeWait {
                        'linger: after 2 * MSL => Closed;
                        on Arrive(ref seg) if tcb.repeats_fin(seg) do {
                            tcb.send_ack();
                            reset!('linger)
                        }
                    }
                }
            }

            state Retransmission {
                state Quiet { always if !tcb.all_acked() => InFlight; }
                // Entered afresh whenever an ACK brings news, which restarts both timers.
                state InFlight(oldest: Seq = tcb.snd_una(), rto: Duration = FIRST_RTO) {
                    always if tcb.all_acked() => Quiet;
                    always if tcb.snd_una() != *oldest => InFlight;
                    after USER_TIMEOUT => Closed do { tcb.signal(Signal::TimedOut) }
                    'resend: after *rto do {
                        tcb.retransmit();
                        *rto = MAX_RTO.min(2 * *rto);
                        reset!('resend);
                    }
                }
            }
        }
    }
}
