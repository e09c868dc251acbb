"""A tiny run on the sample data learns, resumes, exports and parses."""

import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import torch
from marked_text import read_marked
from sample_data import write_sample_data

from letterslot import Parser
from letterslot import records as layout
from letterslot import tokens as t
from letterslot.architecture import Architecture
from letterslot.labels import LABELS, TAGS
from trainer import cli, loop
from trainer.batches import Batches, allowed_tags
from trainer.calibration import fit_line, fit_scale
from trainer.muon import Muon
from trainer.names import GazetteerPlan
from trainer.recipes import RECIPES, Recipe
from trainer.render.renderer import Renderer

PUPIL = Recipe(
    "pupil",
    Architecture("scan", 32, 2, 1, 32, 8, 32, 512, 8),
    ("US",),
    GazetteerPlan(),
    steps=120,
    batch_size=6,
    learning_rate=0.015,
)
TEACHER = replace(
    PUPIL,
    name="teacher",
    architecture=PUPIL.architecture._replace(mixer="attention"),
    muon=True,
    dropout=0.1,
)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = write_sample_data(tmp_path_factory.mktemp("data"))
    renderer, rng = Renderer(folder, ["US"]), Random("dev")
    drawn = (renderer.example(rng) for _ in range(400))
    rows = [
        {"text": e.text, "country": "US", "spans": [span._asdict() for span in e.spans]}
        for e in drawn
        if e.form.startswith("plain")
    ]
    (folder / "dev").mkdir(exist_ok=True)
    (folder / "dev" / "typed-us.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return folder


@pytest.fixture
def run(monkeypatch, data):
    """Runs a command on the sample data, with the small recipes among its choices."""
    monkeypatch.setitem(RECIPES, "pupil", PUPIL)
    monkeypatch.setitem(RECIPES, "teacher", TEACHER)
    monkeypatch.setitem(RECIPES, "taught", replace(PUPIL, name="taught", teacher="teacher"))
    threads = torch.get_num_threads()
    torch.set_num_threads(1)

    def run(command, *arguments):
        options = ["--device", "cpu", "--workers", "0"] if command == "train" else []
        return cli.main([command, "--data", str(data), *options, *map(str, arguments)])

    yield run
    torch.set_num_threads(threads)


def test_a_tiny_run_learns_exports_and_parses(run, tmp_path, capsys):
    assert run("train", "pupil", "--out", tmp_path / "run") == 0
    assert run("export", tmp_path / "run" / "pupil.bin", "--out", tmp_path) == 0
    # So short a run misreads a text now and then, and which one changes with the renderer's rules.
    texts = [
        "418 Walnut Street, Dayton, OH 45402",
        "27 Cedar Road, Salem, OR 97301",
        "9300 Lake Avenue, Springfield, IL 62701",
        "65 Mill Lane, Concord, NH 03301",
        "1204 Park Drive, Austin, TX 78701",
    ]
    results = Parser(tmp_path / "pupil.bin.br").parse_many(texts)
    labels = [[part.label for part in result.parts] for result in results]
    assert labels.count(["house_number", "street", "city", "state", "postcode"]) >= 3
    record = json.loads((tmp_path / "pupil.json").read_text())
    assert record["dev"]["typed-us"] > 70
    assert record["seed"] == 0
    assert "dev/typed-us.jsonl" in record["data_sha256"]

    capsys.readouterr()
    assert run("evaluate", "--model", tmp_path / "pupil.bin.br", "--mistakes") == 0
    report = capsys.readouterr().out
    assert f"{record['dev']['typed-us']:.1f}" in report
    assert "wanted" in report


def test_an_interrupted_run_resumes_to_the_same_weights(run, tmp_path, monkeypatch):
    command = ("train", "taught", "--steps", 8, "--batch-size", 2, "--out")
    monkeypatch.setattr(loop, "_PATIENCE", 8)
    assert run(*command, tmp_path / "whole") == 0

    save = loop.Loop._save

    def save_and_stop(self):
        save(self)
        if self.progress.step == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(loop.Loop, "_save", save_and_stop)
    with pytest.raises(KeyboardInterrupt):
        run(*command, tmp_path / "resumed")
    assert run(*command, tmp_path / "resumed", "--resume") == 0
    whole, resumed = (
        torch.load(tmp_path / folder / "teacher+taught.checkpoint")["learners"][1]["weights"]
        for folder in ("whole", "resumed")
    )
    assert all(torch.equal(whole[name], resumed[name]) for name in whole)
    assert run(*command, tmp_path / "resumed", "--resume", "--batch-size", 3) == 1


def test_a_run_starts_from_an_earlier_ones_weights(run, tmp_path, capsys):
    command = ("train", "pupil", "--steps", 1, "--batch-size", 1, "--out")
    assert run(*command, tmp_path / "first", "--seed", 1) == 0
    for start in ("first", "first/pupil.npz"):
        # The first step's learning rate is zero.
        assert run(*command, tmp_path / "next", "--from", tmp_path / start) == 0
        first, following = (np.load(tmp_path / name / "pupil.npz") for name in ("first", "next"))
        assert all(np.array_equal(first[name], following[name]) for name in first)
    assert run(*command, tmp_path, "--from", tmp_path / "first", "--countries", "US,ZZ") == 1
    assert "doesn't fit" in capsys.readouterr().err
    assert run(*command, tmp_path, "--from", tmp_path / "nowhere") == 1


@pytest.mark.parametrize(("fall", "selected"), [(1, 1), (0.2, 3)])
def test_training_stops_early_past_the_noise_of_dev(run, tmp_path, monkeypatch, fall, selected):
    scores = (90 - fall * n for n in range(8))
    monkeypatch.setattr(loop, "selection_score", lambda _: next(scores))
    assert run("train", "pupil", "--steps", 8, "--batch-size", 1, "--out", tmp_path) == 0
    record = json.loads((tmp_path / "pupil.json").read_text())
    assert (record["step_selected"], record["steps_taken"]) == (selected, selected + 4)


@pytest.mark.parametrize("shape", [(8, 24), (24, 8)])
def test_muon_moves_a_matrix_as_torchs_own_does(shape):
    start, *gradients = torch.randn(4, *shape, generator=torch.Generator().manual_seed(0))
    ours, theirs = start.clone(), start.clone()
    optimizers = (
        Muon([ours], torch.tensor(0.1), 0.05),
        torch.optim.Muon([theirs], 0.1, 0.05, adjust_lr_fn="match_rms_adamw"),
    )
    for gradient in gradients:
        ours.grad, theirs.grad = gradient.clone(), gradient.clone()
        for optimizer in optimizers:
            optimizer.step()
    # torch's works in bfloat16.
    assert (ours - theirs).norm() < 0.05 * (ours - start).norm()


def test_bad_options_get_a_clear_error(run, capsys):
    assert run("train", "standard", "tiny-us") == 1
    assert "separate commands" in capsys.readouterr().err
    assert run("train", "pupil", "--countries", "US,XX") == 1
    assert "no country 'XX'" in capsys.readouterr().err


def test_the_batches_that_the_model_sees_vary_in_case_gap_and_hint(data):
    rows = Batches(Renderer(data, ["US"]).example, ["US"], np.zeros(0, np.uint8), 64, 0)[0]
    real = rows.shares.numpy() > 0
    gaps, shapes, _, hints = rows.records.numpy()[real][:, layout.FEATURES].T
    assert real.mean() > 0.95
    assert all((shapes == t.GAPS + shape).mean() > 0.05 for shape in (t.LOWER, t.TITLE, t.UPPER))
    assert set(gaps) == set(range(t.GAPS))
    assert 0.1 < (hints != layout.NO_HINT_ROWS[2]).mean() < 0.4
    assert 0.8 < rows.is_address.numpy()[rows.first.numpy() & real].mean() < 0.97


def numbered(rng):
    return read_marked(f"[{rng.randrange(10**5)}|postcode] [Rye|city]", rng.choice(["US", "FJ"]))


def test_a_reused_batch_comes_back_later_to_its_worker_with_other_hints():
    drawn = []

    def batches():
        draw = lambda rng: drawn.append(rng) or numbered(rng)  # noqa: E731
        return Batches(draw, ["US", "ZZ"], np.zeros(0, np.uint8), 1, 0, reuse=2, workers=3)

    workers = [batches() for _ in range(3)]
    records = [workers[step % 3][step].records.numpy() for step in range(120)]
    steps_by_texts = {}
    for step, batch in enumerate(records):
        steps_by_texts.setdefault(batch[..., layout.SPELLING].tobytes(), []).append(step)
    first, second = steps_by_texts[records[0][..., layout.SPELLING].tobytes()]
    assert second - first > 30
    assert not np.array_equal(records[first][..., layout.HINT], records[second][..., layout.HINT])
    assert len(set(drawn)) == len(steps_by_texts) < 90
    assert np.array_equal(batches()[second].records, records[second])


@pytest.mark.parametrize(("countries", "classes"), [(["ZZ", "US"], {0, 1}), (["US"], {-1, 0})])
def test_an_example_from_another_country_is_from_elsewhere(countries, classes):
    rows = Batches(numbered, countries, np.zeros(0, np.uint8), 4, 0, row_tokens=256)[0]
    assert rows.first.shape == (2, 256)
    assert set(rows.countries[rows.shares > 0].tolist()) == classes


def test_the_countrys_calibration_recovers_a_known_overconfidence():
    rng = np.random.default_rng(0)
    votes = rng.normal(0, 4, (5000, 6))
    classes = (0.5 * votes + rng.gumbel(size=votes.shape)).argmax(axis=1)
    assert fit_scale(votes, classes) == pytest.approx(0.5, abs=0.03)


def test_a_coarse_label_allows_every_way_to_cut_its_span():
    example = read_marked("To [Old Mill, Rye|place] [NY 1|state]")
    names = ["O", *(f"B-{label}" for label in LABELS), *(f"I-{label}" for label in LABELS)]
    allowed = [
        {names[tag] for tag in range(TAGS) if bits >> tag & 1}
        for bits in allowed_tags([example], t.tokenize([example.text])).tolist()
    ]
    opening = {"B-locality", "B-city"}
    further = opening | {"I-locality", "I-city"}
    assert allowed == [{"O"}, opening, further, further | {"O"}, further, {"B-state"}, {"I-state"}]


def test_calibration_recovers_a_known_overconfidence():
    rng = np.random.default_rng(0)
    odds = rng.normal(3, 4, 20_000)
    clutters = rng.uniform(0, 4, len(odds))
    truths = rng.random(len(odds)) < 1 / (1 + np.exp(1 - 0.5 * odds + 0.3 * clutters))
    observed = list(zip(1 / (1 + np.exp(-odds)), truths, strict=True))
    assert fit_line(observed, clutters) == pytest.approx((0.5, -1, -0.3), abs=0.06)
