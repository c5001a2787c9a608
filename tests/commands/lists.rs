//! `convert` through the binary.

use std::fs;

use crate::user::User;

#[test]
fn convert_reads_standard_input_and_never_writes_over_its_source() {
    let user = User::new();
    let arena = "About\nName Untitled\n\nDeck\n4 Opt\n\nSideboard\n2 Negate\n";
    user.command("convert - --to TEXT --game magic")
        .write_stdin("4 Opt\r\n\r\n2 Negate")
        .assert()
        .success()
        .stdout(arena);
    user.write("list.txt", arena);
    user.command("convert list.txt --output deck.toml")
        .assert()
        .success()
        .stdout("");
    assert_eq!(user.json("convert deck.toml --to text")["text"], arena);
    assert!(
        user.error("convert list.txt --output ./list.txt")
            .contains("being read")
    );
    user.command("convert list.txt --to pdf").assert().code(2);
}

#[test]
fn a_converted_deck_file_stands_alone_and_keeps_its_comments() {
    let user = User::new();
    let plain = "# Mine\n[[cards]]\nname = 'Imp' # cheap\nnotes = 'cut?'\n";
    user.write("plain.toml", plain);
    assert_eq!(user.output("convert plain.toml"), plain);

    user.write(
        "set.toml",
        "cards = [{name = 'Imp', cost = 1, tags = ['demon']}]",
    );
    user.write(
        "deck.toml",
        format!("card_set = 'set.toml'\n[rules]\nratio = 1\ncard_value = 9\n{plain}tags = 'key'"),
    );
    let options = "--game vanilla --set ratio=2";
    let before = user.json(&format!("show deck.toml {options}"));
    let text = user.output(&format!("convert deck.toml {options}"));
    assert!(
        ["# Mine", "# cheap", "cut?"]
            .iter()
            .all(|words| text.contains(words)),
        "{text}"
    );
    fs::remove_file(user.path("set.toml")).unwrap();
    user.write("alone.toml", text);
    assert_eq!(user.json("show alone.toml"), before);
}

#[test]
fn convert_spares_every_file_that_the_deck_is_read_with() {
    let user = User::new();
    user.write("set.csv", "Name,Cost\nImp,1\n");
    user.write("rules.toml", "based_on = 'vanilla'\n");
    user.write(
        "d.toml",
        "game = 'rules.toml'\ncard_set = 'set.csv'\ncards = [{name='Imp'}]\n",
    );
    for (output, what) in [
        ("set.csv", "card set"),
        ("./rules.toml", "file of rules"),
        ("d.toml", "being read"),
    ] {
        let before = fs::read(user.path(output)).unwrap();
        assert!(
            user.error(&format!("convert d.toml -o {output}"))
                .contains(what)
        );
        assert_eq!(fs::read(user.path(output)).unwrap(), before);
    }
}

#[test]
fn a_plan_is_the_list_with_its_swaps_made_in_its_seat() {
    let user = User::new();
    let cards = "game = 'magic'\ncards = [{name='Opt', tags='key'}, {name='Island', count=59}, {name='Opt', tags='key', zone='side', count=3}]\n";
    user.write(
        "d.toml",
        format!(
            "{cards}plans = [{{name='vs Elves', seat='second', in='3 Opt', out='3 Island'}}]\n"
        ),
    );
    user.write("by-hand.txt", "4 Opt #key\n56 Island\n");
    let chance = |line: &str| user.json(line)["questions"][0]["probability"].clone();
    let wanted = chance("odds by-hand.txt key --second");
    assert_eq!(chance("odds d.toml key --plan elves"), wanted);
    let compared = &user.json("odds d.toml key --plans")["plans"][0]["questions"][0];
    assert_eq!(compared["plan"]["probability"], wanted);
    assert_eq!(
        compared["main"]["probability"],
        chance("odds d.toml key --second")
    );
    user.output("convert d.toml --plan elves -o sided.toml");
    assert_eq!(chance("odds sided.toml key --second"), wanted);
    assert!(
        user.error("show d.toml --plan goblins")
            .contains("the choices are vs Elves")
    );
}

#[test]
fn what_a_list_leaves_in_doubt_is_named() {
    let user = User::new();
    for (name, text, warning) in [
        (
            "a.csv",
            "Name,Type,Count\nOpt,x,4\nSum,Spell,3\n",
            "taken as a total",
        ),
        (
            "b.csv",
            "Name,Count,Sideboard\nOpt,4,2\n",
            "neither yes nor no",
        ),
        (
            "c.txt",
            "Game: commandr\n4 Opt\n",
            "did you mean `commander`",
        ),
    ] {
        user.write(name, text);
        user.is_refused(&[(&format!("show {name}"), 0, warning)]);
    }
}

#[test]
fn a_deck_read_back_from_its_json_has_all_its_fields() {
    let user = User::new();
    user.write(
        "d.toml",
        "cards=[{name='Imp', requires=['discard 1'], traits=['demon'], numbers={level=3, rank=1}, text='Fly; land.', unread=['Fly']}]",
    );
    let shown = user.json("show d.toml");
    user.write("d.json", shown.to_string());
    assert_eq!(user.json("show d.json")["cards"], shown["cards"]);
}

#[test]
fn an_ashes_deck_whose_name_starts_with_a_number_gains_no_cards() {
    let user = User::new();
    user.write(
        "d.toml",
        "name='3 Little Pigs'\ngame='ashes'\ncards=[{name='Ox', count=3}]",
    );
    user.output("convert d.toml --to ashes -o d.txt");
    assert_eq!(user.json("show d.txt")["size"], 3);
}

#[test]
fn a_lone_x_among_bare_counts_starts_a_name() {
    let user = User::new();
    user.write("d.txt", "2 X Speed\n2 Imp\n1 Opt\n");
    assert_eq!(user.json("show d.txt")["cards"][0]["name"], "X Speed");
}
