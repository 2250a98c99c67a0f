"""Files that would take all the memory or time get a quick refusal, and Ctrl-C always works."""

import time

import pytest
from support import press_ctrl_c, start, write

import saladlab

HUGE = "0x" + "f" * 5000
DEEP = "a." * 100_000 + "a"
SWELLING = {
    "dotted key": (f"{DEEP} = 1", "line 2 has a key of more than the limit of 20"),
    "heading": (f"[[ {DEEP} ]]", "limit of 20 dotted parts"),
    "quoted parts": ("'a' . \"b\"." * 5000 + "c = 1", "limit of 20 dotted parts"),
    "inline key": (f"rules = {{ take = 1, {DEEP} = 1 }}", "limit of 20 dotted parts"),
    "key that is mended": ("a.\u00a0" * 5000 + "a = 1", "limit of 20 dotted parts"),
    "many keys": ("".join(f"k{n}.{'a.' * 15}a = 1\n" for n in range(20_000)), "too long"),
    "nested lists": (f"name = {'[' * 100}{']' * 100}", "name is nested more than the limit of 20"),
    "deeper lists": (f"name = {'[' * 5000}", "not valid TOML"),
    "hexadecimal": (f"to_move = {HUGE}", "to_move has a number that is far too large"),
    "in a table": (f"[rules]\nseat_bonus = [0, {HUGE}]", "rules.seat_bonus has a number"),
    "decimal": (f"seed = {'9' * 5000}", "5000 digits"),
    "variants": ("".join(f"[variants.v{n}]\ntake = 1\n" for n in range(50_000)), "50,000 entries.* limit of 1,000"),
}
SLOW_RULE = """
def allowed(game, move):
    total = 0
    for i in range(10000):
        for j in range(10000):
            for k in range(10000):
                total = (total * 3 + i + j + k) % 1000003
    return total != -1
"""
# As a bot file, this asks the rule on the main thread of a command, and says when all compiling is over.
ASKING_AT_IMPORT = """
import saladlab
config = saladlab.open_source("greek-salad", rule_files="slow.py").match(2)
saladlab.deal("greek-salad").codes()
position = saladlab.Position.dealt(config, 1)
print("asking", flush=True)
position.codes()
"""


@pytest.mark.parametrize("read", [saladlab.open_source, saladlab.advise])
@pytest.mark.parametrize("case", SWELLING)
def test_swelling_toml_is_refused(case, read):
    lines, message = SWELLING[case]
    with pytest.raises(saladlab.InputError, match=f"big.toml: .*{message}"):
        read(write("big.toml", f'game = "point-salad"\n{lines}\n'))


def test_dots_in_texts_and_comments_are_no_key():
    dots = "a." * 60
    text = f'# {"-." * 60}\ngame = "point-salad"  # {dots}\nname = "{dots}"\nrules.players.2.take = 1\n'
    scenario = saladlab.open_source(write("dots.toml", text))
    assert (scenario.name, scenario.match(2).rules.take) == (dots, 1)


def test_ctrl_c_stops_a_command_inside_a_rule_that_would_take_hours():
    write("slow.py", SLOW_RULE)
    write("bot.py", ASKING_AT_IMPORT)
    process = start("simulate greek-salad --bots bot.py:Mine")
    try:
        assert process.stdout.readline() == "asking\n"
        time.sleep(0.5)
        press_ctrl_c(process)
        assert process.wait(timeout=120) == 130
    finally:
        process.kill()
    assert "Stopped" in process.stderr.read()
