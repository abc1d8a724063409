"""The layer that all the learner's networks are made of."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from solver.engine.policy import Weights


class Layer(nn.Linear):
    """It takes its inputs about a `centre`, or every step would move all the biases too."""

    def __init__(self, inputs: int, outputs: int, gain: float = 2**0.5) -> None:
        super().__init__(inputs, outputs)
        nn.init.orthogonal_(self.weight, gain)
        nn.init.zeros_(self.bias)
        self.register_buffer("centre", torch.zeros(inputs))

    def forward(self, inputs: Tensor) -> Tensor:
        return linear(inputs, self.weight, self.plain_bias())

    def plain_bias(self) -> Tensor:
        return self.bias - self.weight @ self.centre

    @torch.no_grad()
    def centre_on(self, centre: Tensor) -> None:
        self.bias += self.weight @ (centre - self.centre)
        self.centre.copy_(centre)

    @torch.no_grad()
    def weights(self, name: str) -> dict[str, np.ndarray]:
        """As a network at play takes them: by input and output, and without the centre."""
        weight, bias = self.weight.T.numpy().copy(), self.plain_bias().numpy()
        return {f"{name}.weight": weight, f"{name}.bias": bias}

    @torch.no_grad()
    def adopt(self, weights: Weights, name: str) -> None:
        self.centre.zero_()
        self.weight.copy_(torch.tensor(weights[f"{name}.weight"]).T)
        self.bias.copy_(torch.tensor(weights[f"{name}.bias"]))
