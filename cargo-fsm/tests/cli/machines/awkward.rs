fsm_core::fsm! {
    /// Says "hello" & <b>goodbye</b>.
    #[fsm(allow(all))]
    machine graph(x: &X) {
        events { end, note, ChangeDirection, 看见, help }

        /// <img src=x onerror="alert(1)"> *not bold* `code` [link](https://example.com) end note
        state end {
            on end if x.text == "a \"b\" <i>c</i>; d: e #35; &amp; \\N %%{init: {}}%% $$x$$" => note;
            on note if x.a < x.b && x.c > *x.d * 2 || x.e[0] != '}' => r#state;
        }
        /// 1. style x:#fff; direction LR <<fork>> [[join]] fa:fa-car --> [*]
        state note {
            on note if x.is::<Vec<u8>>() => default;
            on ChangeDirection => LRoute;
            state class { on end => subgraph; }
            /// # A heading ]]> \l \G
            state subgraph(__items__: Vec<&'static str> = Vec::new());
        }
        state r#state { on ChangeDirection => LRoute; }
        state LRoute { on end => _hidden_; }
        state _hidden_ { on end => constructor; }
        state constructor { on end => root_start; }
        state root_start { on help => s_end; }
        state s_end { on end => 巡逻; }
        /// 守卫沿着城墙来回走动，直到看见玩家为止，然后立刻开始追击。
        state 巡逻 { on 看见 if x.距离 <= 40 => node; }
        state node { on end => r#as; }
        state r#as {
            on end => default;
            on help => match x.say("<<choice>>") {
                "*a*; --> [*]" => 巡逻,
                [b, ..] if b < 1 => do {},
                _ => if let Some::<u8>(_) = x.y { end } else { [Left, Right] },
            }
        }
        parallel state 两 {
            on help => if x.a { do {} } else { external Left };
            state Left { state 左 { on end => if x.b { do {} } else { 左 } } }
            state Right { on note => if x.c { Left } else { end } }
        }
        final state default;
    }
}
