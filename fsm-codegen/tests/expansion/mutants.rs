//! Feeds damaged machines to the parser, the checks and the generator, none of which may panic or
//! hang. Where the user's own Rust is still well formed, so is the output.
//! `FSM_MUTANTS` sets how many are tried for each machine.

use super::generate;
use super::shape::words;
use fastrand::Rng;
use fsm_chart::Chart;
use fsm_chart::chart::{Choice, Delay, Events, Trigger};
use fsm_chart::diagnostic::Severity;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::panic::{AssertUnwindSafe, catch_unwind};

const MACHINES: [&str; 6] = [
    "#[fsm(child, load, start_in, fields, forget = \"Light.old\")]
    async machine Knight(body: &mut Body) {
        events: Input;
        phases { physics }
        error: Trouble;
        state Awake {
            #[fsm(keep)] deep history Before;
            on Hit => Stunned;
            #[fsm(was = \"Quick\")]
            state Light(#[fsm(was = \"hits\")] combo: u8 = 0) {
                resume { body.play(*combo) }
                run swing: moves::Attack<Sword>(body, *combo).await;
                forward Parry | Feint(1..) if body.is_ready();
                done try { let end = swing.state(); } => if end.is_hit() { Light } else { Both }
                after body.patience() => Both;
            }
            parallel state Both {
                done => Light;
                state Left { run left: Attack(body, 1); forward _; }
                state Right { run right: Attack(body, 2); physics { body.aim(right.state()) } }
            }
        }
        state Stunned { after 1s => Before; }
    }",
    "#[fsm(start_in, const_new, elapsed, fields_mut, serde, state_attr(non_exhaustive))]
    machine Link(net: &mut Net) {
        events { Dial(Host), Data(u16), #[cfg(test)] Drop }
        error: Trouble;
        catch Trouble::Busy(wait) if let Some(wait) = wait => Backoff(wait);
        state Offline(tries: u8 = 0) {
            on Dial(host) try { let socket = net.open(host)?; *tries += 1; } => Online(socket);
        }
        parallel state Online(socket: u8) {
            'idle: after net.patience() => Offline;
            on Data(word) if let Ok(it) = parse(word) && it.is_new() do { reset!('idle) }
            done => if net.is_up() { external Online(0) } else { Offline }
            state Up {
                state Sending { 'calm: when let 0 = net.left()? for 1s => Sent; exit { net.flush()? } }
                final state Sent;
            }
            state Down {
                catch _ do { raise!(Data(0)) }
                on Data(word) => match word { 0 if is_in!(Sent) => Heard, 1 => do {}, _ => Offline }
                state Hearing { defer Dial if let 1 = socket; }
                final state Heard;
            }
        }
        state Backoff(wait: Duration) { after *wait => Offline; }
    }",
    "/// Docs.
    #[derive(Clone)]
    #[fsm(crowd, fields, drive, queue = 4, allow(dead_end))]
    pub machine Sentry(body: &mut Body, world: &World) {
        events { Hit(i32), Noise { at: Point } }
        phases { physics }
        hooks: body.log;
        state Alive(rage: u8 = 0) {
            on Hit(damage) if damage >= body.health => Dead;
            on Hit(damage) => Stunned do { body.health -= damage; *rage += 1 }
            state Patrol {
                enter { body.play(1) }
                physics(dt) { if state!() == world.home { return } body.walk(dt) }
                when body.sees(world) for 2s => Stunned;
                on Noise { at } => Search(at);
            }
            state Search(spot: Point) {
                every 250ms do { raise!(Hit(0)) }
                after body.patience() => Patrol;
            }
            state Stunned { always if elapsed!() > world.stun => Patrol; exit { body.wake() } }
        }
        final state Dead;
    }",
    "#[fsm(serde, allow(all))]
    machine Player(pad: &mut Pad) {
        events { Fire, Jump(u8), Pause }
        assert never Firing && (Paused || !Arms);
        assert can_reach Ground;
        initial [Ground, Idle];
        parallel state Playing {
            deep history Resume => [Air, Idle];
            on Pause => Paused;
            done => Over;
            state Legs {
                history Stance;
                state Ground { on Jump(ref height) if !is_in!(Firing) => Air; goto Air, Landed; }
                state Air(time: u8 = 0) { defer Jump | Fire for 100ms; after 1s => external Stance; }
                final state Landed;
            }
            state Arms {
                when pad.held => Firing;
                state Idle { on Fire => Firing; on Jump => [Empty, Landed] do { pad.shake() } }
                state Firing { after 0.1s => Idle; ignore _; }
                final state Empty;
            }
        }
        state Paused { on Pause => Resume; }
        final state Over;
    }",
    "#[fsm(generic, max_steps = 10, state_derive(Extra), deny(unhandled_event))]
    pub(crate) async machine Link<'a, T: Clone, P>(port: &mut P, key: &'a T) where P: Port {
        events: Input;
        initial Down(0);
        state Down(tries: u8) { on Dial(key) => Up(key.clone()) do { port.open().await } }
        state Up(session: T, buffer: Map<u8, T> = Map::<u8, T>::new()) {
            update(dt) { port.poll(dt).await }
            on Close | Reset { .. } => Down(1);
        }
    }",
    "machine Turnstile { events { Coin, Push } state Locked { on Coin => Open; } state Open { on Push => Locked; } }
    machine Lexer(out: impl Sink) { events<'a> { Text(&'a str) } state Start { on Text(text) do { out.put(text) } } }",
];

const SPARE_TOKENS: &str = "state final parallel history deep initial goto ignore defer on after \
    every when always done enter exit update events phases hooks assert never can_reach machine \
    async external do if for where pub fn self mut ref _ r#type ALL 状态 raise is_in elapsed cfg \
    run forward keep resume was forget load await catch error try match else let return reset && || \
    => -> ; , : :: = | & ! < > # . ? @ * - 'a 0 3 0s 1e400s 99999999999999999999min 1.5 \"x\" () [] {}";

#[test]
fn mutants_expand_to_rust() {
    let count = std::env::var("FSM_MUTANTS").map_or(200, |count| count.parse().unwrap());
    let spare: Vec<TokenStream> = SPARE_TOKENS.split(' ').map(|it| it.parse().unwrap()).collect();
    let (mut whole, mut mended, mut parsed) = (0, 0, 0);
    for source in MACHINES {
        let original: TokenStream = source.parse().unwrap();
        let machines = fsm_chart::read(original.clone()).machines;
        assert!(!machines.is_empty() && machines.iter().all(|it| it.is_whole), "{source}");
        let mut mutator = Mutator::new(&original, &spare);
        for seed in 0..count {
            let mutant = mutator.mutant(&original, seed);
            let outcome = catch_unwind(AssertUnwindSafe(|| check(&mutant, &mut parsed)));
            match outcome.unwrap_or_else(|_| panic!("seed {seed} made this mutant:\n{mutant}")) {
                Some(true) => whole += 1,
                Some(false) => mended += 1,
                None => {}
            }
        }
    }
    // Mutants that the parser turns away would never reach the later stages.
    assert!(whole > count / 4 && mended > count, "{whole} whole and {mended} mended");
    assert!(parsed > count, "only {parsed} were well formed");
}

/// Expands a mutant. Says whether its first machine is whole, if there is one.
fn check(mutant: &TokenStream, parsed: &mut u64) -> Option<bool> {
    let read = fsm_chart::read(mutant.clone());
    let has_error = read.diagnostics.iter().any(|it| it.severity == Severity::Error);
    let is_sound = !read.machines.is_empty() && read.machines.iter().all(|it| it.is_whole);
    assert!(is_sound || has_error, "something was dropped without an error");
    let output = generate(mutant.clone());
    assert!(!has_error || words(output.clone()).contains("compile_error"), "an error was lost");
    if read.machines.iter().all(|machine| is_well_formed(&machine.chart)) {
        let file: syn::File =
            syn::parse2(output.clone()).unwrap_or_else(|error| panic!("{error} in {output}"));
        let declares = |name| {
            file.items.iter().any(|it| matches!(it, syn::Item::Struct(it) if it.ident == name))
        };
        assert!(
            read.machines.iter().all(|it| declares(it.chart.name.to_string())),
            "a machine was lost"
        );
        *parsed += u64::from(!read.machines.is_empty());
    }
    read.machines.first().map(|machine| machine.is_whole)
}

/// Whether all that the macro passes on unread is Rust. rustc reports the rest at the user's tokens.
fn is_well_formed(chart: &Chart) -> bool {
    let mut types: Vec<_> = chart.context.iter().map(|param| &param.ty).collect();
    let (mut codes, mut targets, mut payloads) =
        (Vec::from_iter(&chart.hooks), Vec::new(), Vec::new());
    if let Events::Existing(ty) = &chart.events {
        types.push(ty);
    }
    types.extend(&chart.error);
    let (mut patterns, mut calls) = (Vec::new(), Vec::new());
    for state in &chart.states {
        codes.extend(state.enter.iter().chain(&state.exit));
        codes.extend(state.frame_hooks.iter().map(|hook| &hook.block));
        codes.extend(state.fields.iter().flat_map(|field| &field.default));
        types.extend(state.fields.iter().map(|field| &field.ty));
        calls.extend(state.run.iter().map(|run| &run.arguments.tokens));
        targets.extend(&state.initial);
    }
    for it in &chart.transitions {
        codes.extend(
            it.guard.iter().chain(&it.block).chain(it.trigger.delay().and_then(Delay::code)),
        );
        payloads
            .extend(it.trigger.patterns().iter().map(|pattern| pattern.payload.to_token_stream()));
        targets.extend(&it.targets);
        codes.extend(it.work.code());
        if let Trigger::Catch(pattern) = &it.trigger {
            patterns.push(&pattern.tokens);
        }
        let mut choices = Vec::from_iter(&it.work.choice);
        while let Some(choice) = choices.pop() {
            match choice {
                Choice::Outcome(_) => {}
                Choice::If { branches, .. } => choices.extend(&**branches),
                Choice::Match { arms, .. } => {
                    patterns.extend(arms.iter().map(|arm| &arm.pattern.tokens));
                    choices.extend(arms.iter().map(|arm| &arm.choice));
                }
            }
        }
    }
    targets.extend(chart.histories.iter().flat_map(|history| &history.default));
    codes.extend(targets.into_iter().flat_map(|target| &target.arguments));
    let raised = codes.iter().flat_map(|code| &code.calls).filter_map(|call| call.payload());
    let codes = codes.iter().map(|code| &code.tokens);
    let all =
        quote!({ #(let _: #types;)* #(let _ = (#codes);)* #(let V #payloads;)* #(V #raised;)* });
    syn::parse2::<syn::Block>(quote!({ #all #(f #calls;)* match () { #(#patterns => {})* } }))
        .is_ok()
}

struct Mutator<'a> {
    rng: Rng,
    spare: &'a [TokenStream],
    /// The original's capitalized names and its items, which make mutants that still parse.
    names: Vec<TokenTree>,
    items: Vec<TokenStream>,
    size: usize,
}

impl<'a> Mutator<'a> {
    fn new(original: &TokenStream, spare: &'a [TokenStream]) -> Self {
        let (names, items) = (Vec::new(), Vec::new());
        let mut mutator = Self { rng: Rng::with_seed(0), spare, names, items, size: 0 };
        mutator.survey(original.clone());
        mutator
    }

    fn survey(&mut self, tokens: TokenStream) {
        let mut item = Vec::new();
        for tree in tokens {
            self.size += 1;
            if let TokenTree::Group(group) = &tree {
                self.survey(group.stream());
            } else if is_name(&tree) {
                self.names.push(tree.clone());
            }
            let is_last = ends_item(&tree);
            item.push(tree);
            if is_last {
                self.items.push(item.drain(..).collect());
            }
        }
    }

    fn mutant(&mut self, original: &TokenStream, seed: u64) -> TokenStream {
        self.rng.seed(seed);
        // Every other mutant keeps to the grammar, so as to get past the parser.
        let is_gentle = seed % 2 == 0;
        let changes = self.rng.usize(1..=4) * if is_gentle { 3 } else { 1 };
        self.mutate(original.clone(), changes, is_gentle)
    }

    /// Changes each token with a chance that makes for about `changes` in all.
    fn mutate(&mut self, tokens: TokenStream, changes: usize, is_gentle: bool) -> TokenStream {
        let mut trees = Vec::new();
        for mut tree in tokens {
            if let TokenTree::Group(group) = &tree {
                let inner = self.mutate(group.stream(), changes, is_gentle);
                tree = Group::new(group.delimiter(), inner).into();
            }
            trees.push(tree);
            match self.rng.usize(..self.size) < changes {
                true if is_gentle => self.rearrange(&mut trees),
                true => self.damage(&mut trees),
                false => {}
            }
        }
        trees.into_iter().collect()
    }

    /// Swaps the last token for another name, or adds or removes an item there.
    fn rearrange(&mut self, trees: &mut Vec<TokenTree>) {
        let last = trees.len() - 1;
        if is_name(&trees[last]) {
            trees[last] = self.names[self.rng.usize(..self.names.len())].clone();
        } else if ends_item(&trees[last]) && self.rng.bool() {
            trees.extend(self.items[self.rng.usize(..self.items.len())].clone());
        } else if ends_item(&trees[last]) {
            trees.truncate(trees[..last].iter().rposition(ends_item).map_or(0, |end| end + 1));
        }
    }

    /// Removes, repeats, moves, replaces, wraps or unwraps the last token.
    fn damage(&mut self, trees: &mut Vec<TokenTree>) {
        use Delimiter::{Brace, Bracket, Parenthesis};
        let Some(tree) = trees.pop() else { return };
        let spare = self.spare[self.rng.usize(..self.spare.len())].clone();
        let delimiter = [Parenthesis, Bracket, Brace, Delimiter::None][self.rng.usize(..4)];
        match (self.rng.u8(..8), tree) {
            (0, tree) => trees.extend([tree.clone(), tree]),
            (1, tree) => trees.insert(self.rng.usize(..=trees.len()), tree),
            (2, tree) => trees.extend(spare.into_iter().chain([tree])),
            (3, _) => trees.extend(spare),
            (4, tree) => trees.push(Group::new(delimiter, tree.into()).into()),
            (5, TokenTree::Group(group)) => trees.extend(group.stream()),
            (6, TokenTree::Group(group)) => {
                trees.push(Group::new(delimiter, group.stream()).into())
            }
            _ => {}
        }
    }
}

fn is_name(tree: &TokenTree) -> bool {
    matches!(tree, TokenTree::Ident(name) if name.to_string().starts_with(char::is_uppercase))
}

fn ends_item(tree: &TokenTree) -> bool {
    match tree {
        TokenTree::Punct(punct) => punct.as_char() == ';',
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        _ => false,
    }
}
