// Machines that between them reach every part of the generator. Their own code names nothing from a
// prelude, so that this file can be included anywhere.

/// What the machines act on.
#[derive(Debug)]
pub struct Body {
    level: i32,
    wait: ::core::time::Duration,
}

impl<Any> ::renamed::Hooks<Any> for Body {}

macro_rules! full_machine {
    ($(#[$attribute:meta])* $name:ident $($modifier:ident)?) => {
        ::renamed::fsm! {
            $(#[$attribute])*
            #[derive(Debug)]
            #[fsm(drive, fields, queue = 4, max_steps = 50)]
            pub $($modifier)? machine $name(body: &mut Body, limit: i32, unused: &i32) {
                events: ::core::option::Option<i32>;
                phases { physics }
                hooks: body;
                initial Rest(limit);
                goto Busy;
                enter { body.level = 0 }
                state Rest(stamina: i32, spare: i32 = *stamina + 1) {
                    defer Some(force) if force > limit for body.wait;
                    on None => Before do { body.level = stamina }
                    every body.wait if elapsed!() > body.wait do { *stamina += 1 }
                    when body.level > limit for 1s => Over;
                }
                state Busy {
                    deep history Before => Legs;
                    history Lately;
                    exit { if is_in!(Legs) { return; } body.level = 1 }
                    after 2s => external Lately;
                    parallel state Both {
                        done => Rest(2);
                        state Legs {
                            state Walk { on Some(force @ (1 | 2)) if force < limit => Stood; }
                            final state Stood;
                        }
                        state Arms {
                            physics(passed) { body.wait = passed; raise!(None) }
                            state Swing {
                                on Some(force) if force == limit => [Stood, Held];
                                always if is_in!(Stood) => Held;
                                when state!() == state!() && limit > 0 do { body.level += 1 }
                            }
                            final state Held;
                        }
                    }
                }
                final state Over;
                assert never Rest && Busy;
            }
        }
    };
}

full_machine!(Blocking);
full_machine!(Waiting async);

::renamed::fsm! {
    #[derive(Debug)]
    #[fsm(crowd, rayon, serde, drive, fields, state_derive(::core::default::Default))]
    pub machine Agent(body: &mut Body, limit: i32, unused: &i32) {
        #[derive(Debug)]
        events { Go, Hit(i32), Noise { level: i32 } }
        phases { physics }
        state Awake {
            history Before;
            on Hit(force) if force > limit => Down(force);
            #[default]
            state Idle {
                on Go => Busy;
                update { body.level += 1 }
            }
            state Busy {
                on Noise { level } => Idle do { body.level = level }
                after 1s => Idle;
            }
        }
        state Down(force: i32, never_read: i32 = 0) {
            physics { *force -= 1 }
            always if *force == 0 => Before;
            when elapsed!() > body.wait for body.wait => Before;
        }
    }

    #[derive(Debug)]
    #[fsm(crowd, serde)]
    pub machine Apart(body: &mut Body) {
        events: ::core::option::Option<i32>;
        parallel state Both {
            state Left {
                state Up {
                    exit { body.level = 0 }
                    on Some(force) if force > 0 => Down;
                }
                state Down { on None => Up; }
            }
            state Right { on Some(force) if force > 1 do { body.level = force } }
        }
    }

    #[derive(Debug)]
    #[fsm(drive, fields, serde, deny(unhandled_event))]
    pub machine Keeper<Item: ::core::marker::Copy> {
        events: ::core::option::Option<Item>;
        state Empty {
            on Some(item) => Full(item);
            ignore None;
        }
        state Full(item: Item) {
            defer Some;
            on None => Empty;
        }
    }

    #[derive(Debug)]
    #[fsm(drive)]
    pub machine Reader<Sink: ::core::ops::FnMut(&[i32])>(sink: &mut Sink) {
        #[derive(Debug)]
        events<'a> { Chunk(&'a [i32]) }
        state Open { on Chunk(numbers) do { sink(numbers) } }
    }

    #[derive(Debug)]
    #[fsm(fields)]
    pub machine Table {
        #[derive(Debug)]
        events { Flip }
        state Off { on Flip => On; }
        state On { on Flip => Off; }
    }

    #[derive(Debug)]
    pub machine Least {
        state Only;
    }
}

/// What the machines that can fail end in.
#[derive(Debug)]
pub struct Trouble(i32);

impl Body {
    const fn measure(&self) -> ::core::result::Result<i32, Trouble> {
        if self.level > 0 {
            ::core::result::Result::Ok(self.level)
        } else {
            ::core::result::Result::Err(Trouble(self.level))
        }
    }
}

macro_rules! fallible_machine {
    ($name:ident $($modifier:ident)?) => {
        ::renamed::fsm! {
            #[derive(Debug)]
            #[fsm(drive, start_in, elapsed, fields_mut)]
            pub $($modifier)? machine $name(body: &mut Body, limit: i32, unused: &i32) {
                events: ::core::option::Option<i32>;
                error: Trouble;
                hooks: body;
                catch Trouble(code @ (1 | 2)) if let half @ 1.. = code / 2 => Rest(half + code);
                catch trouble => if trouble.0 > limit { Busy } else { do { body.level = trouble.0 } }
                state Busy {
                    'pause: after body.wait try { reset!('pause); let level = body.measure()?; } => Rest(level);
                    exit { if limit > 0 { return; } body.level = body.measure()? }
                    parallel state Both {
                        done if let level = body.measure()? && level > limit => Rest(level);
                        on Some(force) try { let mut sum = force; } do { sum += 1; body.level = sum }
                        state Legs {
                            state Walk {
                                on Some(force) if let 1..=9 = force => match body.measure()? {
                                    1 => Stood,
                                    level if level > limit => do { body.level = level + force },
                                    _ => Rest(force),
                                }
                            }
                            final state Stood;
                        }
                        state Arms {
                            #[fsm(allow(unreachable_transition))]
                            state Swing { always if let 3 = body.level => Held; defer Some(0); }
                            final state Held;
                        }
                    }
                }
                state Rest(stamina: i32, spare: i32 = 0) {
                    'calm: when let left @ 1.. = body.measure()? - *stamina for 1s do { *spare = left }
                    on None do { if *spare > limit { reset!('calm) } raise!(Some(1)) }
                    on Some(force) try { *spare += force; } => if is_in!(Rest) { Busy } else { Rest(spare) }
                }
            }
        }
    };
}

fallible_machine!(Failing);
fallible_machine!(FailingLater async);

::renamed::fsm! {
    #[derive(Debug)]
    #[fsm(crowd, rayon, serde, const_new, start_in, state_attr(non_exhaustive))]
    pub machine Fresh(body: &mut Body) {
        error: Trouble;
        state Idle(count: i32 = 0) {
            'idle: after 1s => Idle;
            update { *count = body.measure()?; reset!('idle) }
        }
    }

    #[derive(Debug)]
    #[fsm(new, start_in, fields_mut)]
    pub machine Holder<Item: ::core::marker::Copy> {
        events: ::core::option::Option<Item>;
        state Empty { on Some(item) => Full(item); }
        state Full(item: Item) { on None => Empty; }
    }
}

macro_rules! family {
    ($parent:ident $child:ident $($modifier:ident $wait:ident)?) => {
        ::renamed::fsm! {
            #[derive(Debug)]
            #[fsm(child, serde)]
            pub $($modifier)? machine $child(body: &mut Body, limit: i32, unused: &i32) {
                events: ::core::option::Option<i32>;
                phases { physics }
                error: Trouble;
                state Ready {
                    physics { body.level = body.measure()? }
                    resume { body.level = limit }
                    on Some(force) if force > limit => Over;
                    after body.wait => Over;
                }
                final state Over;
            }

            #[derive(Debug)]
            #[fsm(child, load, drive, start_in, fields, fields_mut, forget = "Light.old")]
            pub $($modifier)? machine $parent(body: &mut Body) {
                events: ::core::option::Option<i32>;
                phases { physics }
                error: Trouble;
                hooks: body;
                catch _ => Resting;
                state Awake {
                    #[fsm(keep)]
                    deep history Before;
                    on None => Resting;
                    #[fsm(was = "Quick")]
                    state Light(#[fsm(was = "most")] limit: i32 = body.level, spare: i32 = *limit) {
                        resume { body.level = *spare }
                        run swing: $child(body, *limit, &0)$(.$wait)?;
                        forward Some(1..) if !swing.is_finished();
                        after body.wait => Light;
                        done => Both;
                    }
                    parallel state Both {
                        done => Light;
                        state Left { run left: $child(body, 1, &0)$(.$wait)?; forward Some(_); }
                        state Right { run right: $child(body, 2, &0)$(.$wait)?; }
                    }
                }
                state Resting { after 1s => Before; }
            }
        }
    };
}

family!(Parent Attack);
family!(ParentLater AttackLater async await);

::renamed::fsm! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[fsm(child)]
    pub machine Pause {
        state Waiting { after 1s => Waited; }
        final state Waited;
    }

    #[derive(Clone, Debug, PartialEq, Eq)]
    #[fsm(crowd)]
    pub machine Pauses {
        state Short {
            run pause: Pause();
            done => Long;
        }
        state Long {
            run pause: Pause();
            done => Between;
        }
        state Between { after 1s => Short; }
    }
}

::renamed::fsm! {
    #[fsm(child, tick = 1ms)]
    pub async machine Listener(level: &mut i32) {
        state Quiet(count: u32 = 1) {
            enter { ::core::future::ready(()).await }
            await heard = ::core::future::ready(*count) if *level > 0 => Loud do {
                *level = if heard > 0 { 2 } else { 3 }
            }
            after *count => Loud;
        }
        final state Loud;
    }

    #[derive(Clone, Copy, Debug)]
    #[fsm(drive, tick = 1ms, elapsed)]
    pub machine Ticker(body: &mut Body) {
        hooks: body;
        state Beating {
            every 5ms do { body.level += 1 }
            update(ticks) { body.level = if ticks > 0 { 2 } else { 3 } }
        }
    }

    #[fsm(drive, tick = 1ms)]
    pub async machine Waiter(body: &mut Body, limit: ::core::option::Option<i32>) {
        state Busy {
            run listener: Listener(&mut body.level).await;
            await ::core::future::ready(()) if let ::core::option::Option::Some(most) = limit do {
                body.level = most
            }
            done => Busy;
        }
    }
}
