"""Trains one model's weights, and by default replaces those in the package."""

import argparse
from pathlib import Path

from fifteen_solvers.beam import weights
from fifteen_solvers.beam.training.trainer import FINAL_COSTS, PLANS, Trainer

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("model", type=weights.Model, choices=list(weights.Model))
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--output", type=Path)
arguments = parser.parse_args()
trainer = Trainer(arguments.model, arguments.seed)
for stage in PLANS[arguments.model]:
    trainer.train(stage)
trained = trainer.score.weights(FINAL_COSTS.get(arguments.model, {}))
weights.save(trained.tobytes(), arguments.output or weights.file_of(arguments.model))
