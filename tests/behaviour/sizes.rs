//! What a machine costs in memory.

use crate::support::ms;
use fsm_core::{Stopwatch, Timer, fsm};
use std::time::Duration;

fn sizes<M>() -> (usize, usize) {
    (size_of::<M>(), size_of::<Option<M>>())
}

/// The same 250 leaves, side by side and each in a parent of its own.
macro_rules! large_machines {
    ($($outer:ident $leaf:ident)*) => {
        fsm! {
            #[fsm(allow(all))]
            machine Flat { $(state $leaf;)* }
            #[fsm(allow(all))]
            machine Nested { $(state $outer { state $leaf; })* }
        }
    };
}

#[test]
fn a_machine_of_250_leaves_is_one_byte() {
    large_machines! {
        P0 L0 P1 L1 P2 L2 P3 L3 P4 L4 P5 L5 P6 L6 P7 L7 P8 L8
        P9 L9 P10 L10 P11 L11 P12 L12 P13 L13 P14 L14 P15 L15 P16 L16 P17 L17
        P18 L18 P19 L19 P20 L20 P21 L21 P22 L22 P23 L23 P24 L24 P25 L25 P26 L26
        P27 L27 P28 L28 P29 L29 P30 L30 P31 L31 P32 L32 P33 L33 P34 L34 P35 L35
        P36 L36 P37 L37 P38 L38 P39 L39 P40 L40 P41 L41 P42 L42 P43 L43 P44 L44
        P45 L45 P46 L46 P47 L47 P48 L48 P49 L49 P50 L50 P51 L51 P52 L52 P53 L53
        P54 L54 P55 L55 P56 L56 P57 L57 P58 L58 P59 L59 P60 L60 P61 L61 P62 L62
        P63 L63 P64 L64 P65 L65 P66 L66 P67 L67 P68 L68 P69 L69 P70 L70 P71 L71
        P72 L72 P73 L73 P74 L74 P75 L75 P76 L76 P77 L77 P78 L78 P79 L79 P80 L80
        P81 L81 P82 L82 P83 L83 P84 L84 P85 L85 P86 L86 P87 L87 P88 L88 P89 L89
        P90 L90 P91 L91 P92 L92 P93 L93 P94 L94 P95 L95 P96 L96 P97 L97 P98 L98
        P99 L99 P100 L100 P101 L101 P102 L102 P103 L103 P104 L104 P105 L105 P106 L106 P107 L107
        P108 L108 P109 L109 P110 L110 P111 L111 P112 L112 P113 L113 P114 L114 P115 L115 P116 L116
        P117 L117 P118 L118 P119 L119 P120 L120 P121 L121 P122 L122 P123 L123 P124 L124 P125 L125
        P126 L126 P127 L127 P128 L128 P129 L129 P130 L130 P131 L131 P132 L132 P133 L133 P134 L134
        P135 L135 P136 L136 P137 L137 P138 L138 P139 L139 P140 L140 P141 L141 P142 L142 P143 L143
        P144 L144 P145 L145 P146 L146 P147 L147 P148 L148 P149 L149 P150 L150 P151 L151 P152 L152
        P153 L153 P154 L154 P155 L155 P156 L156 P157 L157 P158 L158 P159 L159 P160 L160 P161 L161
        P162 L162 P163 L163 P164 L164 P165 L165 P166 L166 P167 L167 P168 L168 P169 L169 P170 L170
        P171 L171 P172 L172 P173 L173 P174 L174 P175 L175 P176 L176 P177 L177 P178 L178 P179 L179
        P180 L180 P181 L181 P182 L182 P183 L183 P184 L184 P185 L185 P186 L186 P187 L187 P188 L188
        P189 L189 P190 L190 P191 L191 P192 L192 P193 L193 P194 L194 P195 L195 P196 L196 P197 L197
        P198 L198 P199 L199 P200 L200 P201 L201 P202 L202 P203 L203 P204 L204 P205 L205 P206 L206
        P207 L207 P208 L208 P209 L209 P210 L210 P211 L211 P212 L212 P213 L213 P214 L214 P215 L215
        P216 L216 P217 L217 P218 L218 P219 L219 P220 L220 P221 L221 P222 L222 P223 L223 P224 L224
        P225 L225 P226 L226 P227 L227 P228 L228 P229 L229 P230 L230 P231 L231 P232 L232 P233 L233
        P234 L234 P235 L235 P236 L236 P237 L237 P238 L238 P239 L239 P240 L240 P241 L241 P242 L242
        P243 L243 P244 L244 P245 L245 P246 L246 P247 L247 P248 L248 P249 L249
    }
    assert_eq!((FlatState::ALL.len(), sizes::<Flat>()), (250, (1, 1)));
    assert_eq!((NestedState::ALL.len(), sizes::<Nested>()), (500, (1, 1)));
    assert_eq!(NestedState::L249.parent(), Some(NestedState::P249));
}

#[test]
fn a_lone_state_leaves_room_for_none() {
    fsm! {
        machine Lone {
            state Only;
        }
    }
    assert_eq!(sizes::<Lone>(), (1, 1));
}

#[test]
#[expect(dead_code, reason = "the enums by hand are only measured")]
fn fields_take_the_room_that_they_would_in_an_enum() {
    fsm! {
        #[fsm(allow(all))]
        machine Relay {
            state Idle;
            state Near(at: u64 = 0);
            state Far(at: u64 = 0, hops: u32 = 0);
        }
        #[fsm(allow(all))]
        machine Note {
            state Blank;
            state Written(text: String = String::new());
        }
        #[fsm(allow(all))]
        machine Keeper {
            state Only(held: Box<u8> = Box::new(0));
        }
        #[fsm(allow(all))]
        machine Nest {
            state Out;
            state In(a: u32 = 0) {
                state Still;
                state Moving(b: u32 = 0);
            }
        }
    }
    enum RelayByHand {
        Idle,
        Near(u64),
        Far(u64, u32),
    }
    enum NestByHand {
        Out,
        In(u32, Option<u32>),
    }
    assert_eq!(sizes::<Relay>(), sizes::<RelayByHand>());
    assert_eq!(sizes::<Nest>(), sizes::<NestByHand>());
    assert_eq!(sizes::<Note>(), sizes::<Option<String>>());
    // A pointer has one value to spare, which does not do for both poison and `Option`.
    assert_eq!(sizes::<Keeper>(), (size_of::<[usize; 2]>(), size_of::<[usize; 2]>()));
}

#[test]
fn what_lasts_for_one_call_is_not_stored() {
    fsm! {
        #[fsm(queue = 64, crowd, drive, fields, serde)]
        machine Busy(ready: bool) {
            events { Go(u64), Echo }
            phases { physics }
            hooks: ();
            goto Idle;
            state Idle {
                on Go => Working do {
                    if !is_in!(Working) {
                        raise!(Echo)
                    }
                }
                when ready => Working;
            }
            state Working {
                done => Idle;
                state Step {
                    on Echo => Over;
                    always if ready => Over;
                }
                final state Over;
            }
        }
    }
    // The second byte is what the observer was last told of `ready`.
    assert_eq!(sizes::<Busy>(), (2, 2));
}

#[test]
fn timers_that_never_run_together_share_their_room() {
    fsm! {
        machine Lights(length: Duration) {
            state Day {
                state Red { after 3s => Green; }
                state Green { after length => Night; }
            }
            state Night {
                every 500ms => Day;
                state Dark;
            }
        }
    }
    assert_eq!(sizes::<Lights>(), (16, 16));
    assert_eq!((size_of::<Timer>(), size_of::<Stopwatch>()), (8, 8));
}

#[test]
fn nothing_is_allocated() {
    fsm! {
        #[derive(Clone)]
        #[fsm(crowd, serde)]
        machine Hero(shots: &mut u32) {
            #[derive(Clone, serde::Serialize, serde::Deserialize)]
            events { Fire, Hit(u8), Shot }
            state Awake {
                on Hit(force) => Stunned(force);
                deep history Before;
                parallel state Able {
                    state Arms {
                        on Fire do { raise!(Shot) }
                        on Shot do { *shots += 1 }
                    }
                    state Legs { every 10ms if elapsed!() > ms(5) do { *shots += 100 } }
                }
            }
            state Stunned(force: u8) {
                defer Fire for 1s;
                when *force < 9 for 20ms => Before;
            }
        }
    }
    let mut shots = [0; 70];
    let counted = allocation_counter::measure(|| {
        let mut heroes = shots.each_mut().map(Hero::start);
        heroes[0].handle(HeroEvent::Hit(3), &mut shots[0]);
        heroes[0].handle(HeroEvent::Fire, &mut shots[0]);
        let mut room = [0; 128];
        let save = postcard::to_slice(&heroes[0], &mut room).unwrap();
        heroes[0] = postcard::from_bytes(save).unwrap();
        (0..4).for_each(|_| Hero::update_all(&mut heroes, ms(10), &mut shots));
        assert_eq!(heroes[0].active().count(), 4);
    });
    assert_eq!((counted.count_total, shots[0], shots[69]), (0, 101, 400));
}
