"""Finding blocks in every kind of export, and refusing what is not one."""

import contextlib
import random
from pathlib import Path

import pytest

from hotletters.grader.snap import Project, SnapError, UnknownBlock, exports, load, same
from tools.snap_notation import Custom, blocks_export, join, slot, tag, var
from tools.snap_notation import block as b

EXPORTED = Path(__file__).with_name("exported.xml").read_text(encoding="utf-8")
SLOTS = 'matching "green" slots between guess: _ and secret: _'
GREET = Custom("greet %'name'")
HELLO = GREET.define(b.doReport(join("héllo ", var("name"))))


def greeting(export):
    project = load(export.encode() if isinstance(export, str) else export)
    return project.call(project.find("greet _"), ["you"])


def scene(*definitions, variables=(), sprite=()):
    stage = tag("stage", tag("sprites", tag("sprite", *sprite)))
    return tag("blocks", *definitions), stage, tag("variables", *variables)


def project_of(*scenes, select=1):
    return tag("project", tag("scenes", *(tag("scene", *each) for each in scenes), select=select))


def test_a_project_as_snap_saved_it():
    project = load(EXPORTED.encode())
    assert project.call(project.find(SLOTS), ["like", "love"]) == "l--e"


@pytest.mark.parametrize(
    "export",
    [
        project_of(scene(HELLO)),
        tag("project", *scene(HELLO)),
        tag("snapdata", project_of(scene(HELLO)), tag("media")),
        blocks_export(HELLO),
        blocks_export(tag("local", HELLO)),
        tag("sprites", tag("blocks", HELLO), tag("sprite")),
        tag("script", tag("blocks", HELLO), tag("script")),
        project_of(scene(sprite=[tag("blocks", HELLO)])),
        project_of(scene(GREET.define()), scene(HELLO)),
        project_of(scene(GREET.define(b.doReport("old"))), scene(HELLO), select=2),
    ],
    ids="project older cloud blocks local-blocks sprite script sprite-only empty open".split(),
)
def test_every_kind_of_export(export):
    assert greeting(export) == "héllo you"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("opening", ["", "\r\n", '<?xml version="1.0" encoding="UTF-16"?>\r\n'])
def test_an_export_that_an_editor_saved_again(encoding, opening):
    indented = blocks_export(HELLO).replace("><", ">\r\n  <")
    assert greeting((opening + indented + "\r\n").encode(encoding)) == "héllo you"


def test_text_that_snap_writes_in_its_own_way():
    export = blocks_export(GREET.define(b.doReport("a\nb"), comment="pasted \x0b\x01"))
    assert greeting(export) == "a\nb"


@pytest.mark.parametrize(
    "label",
    [
        """matching "green" slots between guess: %'my guess' and secret: %'s'""",
        """Matching “green”  slots between guess: %'a' $nl and secret: %'b' """,
        """matching $"green"-1-0-200-0 slots between guess: %a and secret: %b""",
    ],
)
def test_labels_match_whatever_the_slots_are_called(label):
    assert load(blocks_export(Custom(label, types="%s %s").define()).encode()).find(SLOTS)


def test_a_stray_block_with_a_similar_label_is_not_taken():
    strays = ["greet", "greet %'a' %'b'", "greet %'name' (2)", "test greet %'name'"]
    definitions = [Custom(label).define(b.doReport("stray")) for label in strays]
    assert load(blocks_export(*definitions).encode()).find("greet _") is None
    assert greeting(blocks_export(*definitions, HELLO)) == "héllo you"


def test_saved_variables_are_read_and_every_call_starts_from_them():
    saved = [
        tag("variable", tag("list", 'a,"b,c"', struct="atomic", id=7), name="words"),
        tag("variable", tag("ref", id=7), name="alias"),
        tag("variable", tag("list", tag("item", tag("bool", "true"))), name="flags"),
        tag("variable", tag("costume"), name="unused"),
        tag("variable", slot("global"), name="near"),
    ]
    body = GREET.define(
        b.doAddToList(var("name"), var("alias")),
        b.doReport(join(var("words"), var("flags"), var("near"))),
    )
    own = [tag("variables", tag("variable", slot("!"), name="near"))]
    project = load(project_of(scene(body, variables=saved, sprite=own)).encode())
    assert [project.call(project.find("greet _"), [n]) for n in "xy"] == [
        "ab,cxtrue!",
        "ab,cytrue!",
    ]


def test_a_sprite_only_helper_and_a_global_one_can_share_a_label():
    helper = Custom("helper")
    local = tag("blocks", helper.define(b.doReport("local")))
    caller = GREET.define(b.doReport(join(helper(), helper(scope="local"))))
    export = project_of(scene(caller, helper.define(b.doReport("global")), sprite=[local]))
    assert greeting(export) == "globallocal"


def test_a_built_in_block_that_the_student_redefined_is_not_judged():
    changed = tag("primitives", tag("block-definition", s="join", selector="reportJoinWords"))
    with pytest.raises(UnknownBlock, match="reportJoinWords"):
        greeting(project_of((changed, *scene(HELLO))))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"def game_over(): pass", "not complete XML"),
        (EXPORTED[:5000].encode(), "not complete XML"),
        (b"<html><body/></html>", "not a Snap! export"),
        (b'<!DOCTYPE p [<!ENTITY a "aaaa">]><project>&a;</project>', "document type"),
        (b'<!DOCTYPE p [<!ENTITY a SYSTEM "own.txt">]><project>&a;</project>', "document type"),
        (b" " * (exports.MAX_BYTES + 1), "larger than 20 MB"),
        (b"<project>" + b"<a/>" * exports.MAX_TAGS + b"</project>", "over 400,000 tags"),
        (b"<project %s/>" % b" ".join(b"a%d=''" % n for n in range(300_000)), "200,000 attributes"),
        (b'<project xmlns:a="copied into every name"><a:b/></project>', "not a Snap! export"),
    ],
    ids=range(10),
)
def test_what_is_not_an_export_is_refused_with_the_cause(data, cause):
    with pytest.raises(SnapError, match=cause):
        load(data)


@pytest.mark.parametrize("opening", ['<block s="reportNot">', "<script>", '<list><block s="x">'])
def test_deep_nesting_never_overflows_the_stack(opening):
    closing = "".join(f"</{part.split()[0].strip('>')}>" for part in opening.split("<")[:0:-1])
    export = blocks_export(GREET.define(b.doReport("DEEP")))
    with pytest.raises(SnapError):
        greeting(export.replace("<l>DEEP</l>", opening * 20_000 + closing * 20_000))


def test_a_scrambled_export_gives_a_value_or_a_snap_error():
    rng, values = random.Random(3), 0
    for _ in range(300):
        root = exports.parse(EXPORTED.encode())
        elements = [e for each in root.iter("block-definition") for e in each.iter()][:260]
        for _ in range(3):
            target, other = rng.choice(elements), rng.choice(elements)
            match rng.randrange(4):
                case 0:
                    del target[: rng.randint(1, 2)]
                case 1:
                    target.tag, target.attrib = other.tag, dict(other.attrib)
                case 2:
                    target.text = rng.choice(["", "-1", "1e999", "all"])
                case 3:
                    target[:] = target[::-1]
        project = Project(root)
        with contextlib.suppress(SnapError):
            if block := project.find(SLOTS):
                values += same(project.call(block, ["like", "love"]), "l--e")
    assert 0 < values < 300
