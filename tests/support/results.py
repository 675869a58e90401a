"""Results folders of legal games between imagined bots, made without starting a process."""

import random
from pathlib import Path

from referee.arena.record import Ending, Evidence, GameRecord, MoveRecord
from referee.arena.spec import Program
from referee.arena.verdicts import Forfeit, result_of
from referee.entries.entry import Entry
from referee.entries.snapshots import digest_of
from referee.games import CHANCE, PASS, History, find_game
from referee.games.openings import Setup
from referee.tournament.contest import Contest
from referee.tournament.openings import Openings
from referee.tournament.results.store import Store
from referee.tournament.settings import Plan, Settings

BOT_OUTPUT = "printed-by-a-bot"
OPENINGS = (("f5", "d6"), ("f5", "f6"), ("f5", "f4"), ("e6", "f4"))


def entry(entry_id, name, *authors, **options):
    """With `fails` and `at`, it forfeits in that way once that move is reached."""
    digest, source = digest_of({}), Path("/class/bots", entry_id)
    return Entry(entry_id, name, digest, Program(guest="human"), options, authors, True, source)


def new_results(folder, entries, games_to_play=None, book=OPENINGS, opening=None, **settings):
    drawn = (Setup("", opening),) if opening else ()
    openings = Openings(tuple(Setup("", moves) for moves in book), drawn)
    folder = Path(folder)
    defaults = {"name": "Autumn cup", "prizes": (15, 10, 5), "openings": openings}
    plan = Plan(Settings(**defaults | settings), tuple(entries))
    folder.mkdir()
    Store.create(folder, plan)
    return play_on(folder, games_to_play)


def play_on(folder, games=None):
    with Store(folder, writing=True) as store:
        contest = Contest(store)
        while len(contest.game_ids) != games and not contest.format.finished:
            fixture = next(iter(contest.format.due()))
            record = _play(contest, fixture)
            contest.add_game(store.add_game(fixture, record, len(contest.rulings)).summary)
    return folder


def _play(contest, fixture):
    game, opening = find_game(contest.settings.game), contest.settings.setup_of(fixture).opening
    players = dict(zip(game.colors, (fixture.first, fixture.second), strict=True))
    history, dice, moves = (
        History(game, opening),
        random.Random(contest.settings.seed_of(fixture)),
        [],
    )
    ending, fault, evidence, detail = Ending.FINISHED, None, (), BOT_OUTPUT
    while not history.is_over:
        color = history.color
        if history.is_chance:
            moves.append(MoveRecord(game.roll(history.position, dice), CHANCE, 0, 0, {}))
            history.push(moves[-1].move)
            continue
        options = contest.entries[players[color]].options
        if "fails" in options and history.move_number >= options["at"]:
            ending, fault = Ending(options["fails"]), color
            evidence = (Evidence(color, 1310, 1320, 1000, f"/class/bots: {BOT_OUTPUT}"),)
            detail = Forfeit(ending, f"d4. {BOT_OUTPUT}").sentence("It", history.move_number)
            break
        ms = round(dice.uniform(80, 110) * min(len(history.legal), 9), 1)
        info = {"depth": dice.randint(3, 8), "nodes": dice.randint(900, 90_000)}
        moves.append(MoveRecord(dice.choice(history.legal), color, ms, ms, info))
        history.push(moves[-1].move)
        if history.has_just_passed:
            moves.append(MoveRecord(PASS, game.other(color), 0, 0, {}, is_forced=True))
    return GameRecord(
        *(contest.settings.game, contest.settings.seed_of(fixture), players, opening, tuple(moves)),
        **result_of(history, fault)._asdict(),
        ending=ending,
        fault=fault,
        detail=detail,
        evidence=evidence,
        illegal_move="d4" if ending is Ending.ILLEGAL_MOVE else "",
        logs=dict.fromkeys(players, BOT_OUTPUT),
    )
