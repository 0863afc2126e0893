fsm_core::fsm! {
    pub machine Sentry(body: &mut Body) {
        events { Seen, Hit(i32) }
        state Alive {
            exit { body.drop_weapon() }
            on Hit(damage) if damage >= body.health => Dead;

            state Patrol {
                enter { body.play("walk") }
                on Seen => Chase;
            }
            state Chase {
                update(dt) { body.run(dt) }
                exit { body.halt() }
                after 5s => Patrol;
            }
        }
        final state Dead;
    }
}
