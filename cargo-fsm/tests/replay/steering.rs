//! Finding one's way about the page.

use crate::browser::{browse, browse_page};
use crate::{GOLDEN, replay, runs, scratch};
use serde_json::json;

#[test]
#[ignore = "needs Chromium"]
fn each_time_that_the_list_shows_leads_to_its_step() {
    let actions = "
        const wrong = [];
        for (let step = 1; step <= 121; step++) {
            user.jump(`${step}`);
            const [position, time] = [user.position(), user.text('[aria-current] span')];
            user.jump('1');
            user.jump(time);
            if (user.position() !== position || user.text('#remark')) wrong.push(time);
        }
        user.see(wrong, user.position());";
    let expected = json!([[], "Step 121 of 121 at 2.00000004s"]);
    assert_eq!(browse("times", runs::frames(), actions), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn the_box_says_what_it_made_of_a_text_and_gives_the_keys_back() {
    let actions = "
        for (const text of ['.5s', '7.5', '7,5s', '999', '0', '1min', '2 constructor']) {
            user.jump(text);
            user.see(`${user.position().split(' of')[0]}: ${user.text('#remark')}`);
            if (document.activeElement !== document.body) user.see('the box kept the keys');
        }
        user.find('#jump').focus();
        user.find('#forward').dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }));
        user.see(document.activeElement.tagName);";
    let expected = json!([
        "Step 31: ",
        "Step 31: A time needs its unit, as in 7.5s.",
        "Step 31: 7,5 is no number here. Write a fraction with a point, as in 7.5s.",
        "Step 121: There are only 121 steps, so this is the last.",
        "Step 1: Steps are counted from 1.",
        "Step 121: The last step is at 2.00000004s.",
        "Step 121: Give a step, such as 120, or a time, such as 3.5s or 200ms.",
        "BODY",
    ]);
    assert_eq!(browse("box", runs::frames(), actions), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn a_click_jumps_without_panning_and_back_undoes_it() {
    let actions = "
        for (let n = 0; n < 6; n++) user.press('+');
        user.press('ArrowRight');
        const view = () => [user.find('#viewport').scrollLeft, user.find('#viewport').scrollTop].join();
        const step = () => user.position().split(' of')[0];
        const before = view();
        // The browser's own Back does not wait for virtual time, so this visits the entry that it would.
        const entries = [];
        history.pushState = (...it) => { entries.push(location.hash); History.prototype.pushState.apply(history, it) };
        user.click('.parent > .box', '');
        user.click('.region > .box', '');
        user.see(step());
        user.click('.name', 'Dead');
        user.see(user.text('#active'), view() === before);
        await user.visit(entries.pop());
        user.see(step());
        user.click('.rule', 'on Noise');
        user.see(step(), user.text('#remark'));";
    let never = "Patrol: on Noise is never taken in this recording.";
    let expected = json!(["Step 2", "Dead", true, "Step 2", "Step 2", never]);
    assert_eq!(browse("clicks", GOLDEN, actions), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn at_any_width_the_buttons_stay_and_every_active_leaf_is_in_view() {
    let actions = "
        const [places, hidden] = [new Set(), []];
        for (let n = 0; n < 25; n++) {
            places.add(JSON.stringify(user.bounds('#controls button')));
            const [view] = user.bounds('#viewport');
            const isOutside = (it) => it.left < view.left || it.right > view.right || it.top < view.top || it.bottom > view.bottom;
            if (user.bounds('.active.leaf').some(isOutside)) hidden.push(user.position());
            user.find('#forward').click();
        }
        user.see(places.size, hidden, user.bounds('aside')[0].width >= 360);
        user.see(document.documentElement.scrollWidth <= innerWidth, user.texts('#legend li').join(' '));";
    let legend = "Patrol Search Chase Loaded Feeding Fed Stunned Dead";
    for width in [1280, 900, 500] {
        let folder = scratch("widths");
        let seen = browse_page(&folder, &replay(&folder, runs::sentry()).page(), width, actions);
        assert_eq!(seen, json!([1, [], true, true, legend]), "at {width} pixels");
    }
}
