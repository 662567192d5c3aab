"""How likely each phrase is to play each role: its counts, smoothed towards what similar words do."""

import numpy as np
import torch

from data.build.cryptic import seeds
from data.build.cryptic.mining import Counts
from data.build.cryptic.vectors import Tokens
from studio.cryptic.layout import FIRST_CUE, ROLE_STEP, ROLES, Role

_USUAL = np.array(
    [0, 0.15, 0.3, 0.01, 0.12, 0.06, 0.06, 0.03, 0.07, 4e-4, 4e-4, 3e-3] + [2e-4] * (ROLES - FIRST_CUE - 1)
)
_PRIOR_WEIGHT = 4.0
_SEED_CHANCE = 0.25
_FLOOR = np.array([0] + [1e-3] * Role.SOURCE + [3e-4] * 3 + [5e-5] * 2 + [1e-4] + [1e-5] * (ROLES - FIRST_CUE - 1))


def _predict(base: np.ndarray, tallies: np.ndarray) -> np.ndarray:
    """Each word's chance of each role from its vector alone, so that "higgledy" may signal an anagram."""
    torch.manual_seed(0)
    inputs, totals = torch.from_numpy(base * 10), tallies.sum(axis=1, keepdims=True)
    counted = np.flatnonzero(totals)
    targets = torch.from_numpy(tallies / np.maximum(totals, 1) * np.minimum(totals, 12) ** 0.7).float()
    network = torch.nn.Sequential(torch.nn.Linear(base.shape[1], 96), torch.nn.GELU(), torch.nn.Linear(96, ROLES))
    optimiser = torch.optim.AdamW(network.parameters(), 3e-3, weight_decay=0.1)
    for epoch in range(6):
        optimiser.param_groups[0]["lr"] = 3e-3 * (1 - epoch / 6)
        for batch in np.array_split(np.random.default_rng(epoch).permutation(counted), len(counted) // 128 + 1):
            optimiser.zero_grad()
            torch.nn.functional.cross_entropy(network(inputs[batch]), targets[batch]).backward()
            optimiser.step()
    return network(inputs).softmax(dim=1).detach().numpy()


def role_table(
    phrases: list[str], in_dictionary: np.ndarray, counts: Counts, tokens: Tokens, discount: float
) -> np.ndarray:
    """A byte for each phrase and role, with a last row for unknown words. 255 means never."""
    index = {phrase: number for number, phrase in enumerate(phrases)}
    tallies = np.zeros((len(phrases) + 1, ROLES), np.float32)
    for (phrase, role), count in counts.roles.items():
        if phrase in index:
            tallies[index[phrase], role] = count
    single = np.array([" " not in phrase for phrase in phrases] + [True])
    priors = np.outer(single, _USUAL).astype(np.float32)
    priors[:-1][in_dictionary & ~single[:-1], Role.DEFINITION : Role.SYNONYM + 1] = 0.3
    priors[:-1][[len(phrase) <= 3 for phrase in phrases], Role.LITERAL] = 0.15
    if counts.roles:
        words = [number for number, phrase in enumerate(phrases) if single[number] and phrase in tokens.index]
        predicted = _predict(tokens.base[[tokens.index[phrases[number]] for number in words]], tallies[words])
        priors[words] = 0.85 * predicted + 0.15 * priors[words]
    for phrase, role in seeds.indicators():
        priors[index[phrase], role] = max(priors[index[phrase], role], _SEED_CHANCE)
    occurrences = np.array([counts.phrases[phrase] for phrase in phrases] + [0], np.float32)[:, None]
    # One use as an indicator is often a misreading.
    kept = np.maximum(tallies - np.where(np.arange(ROLES) >= Role.LINK, 1.0, discount), 0)
    # Small words stand beside every device, and so get the credit when the real indicator is missed.
    for word in seeds.FUNCTION_WORDS & set(index):
        kept[index[word], FIRST_CUE:] *= np.where(priors[index[word], FIRST_CUE:] >= _SEED_CHANCE, 1, 0.2)
    weight = np.where(single, _PRIOR_WEIGHT, _PRIOR_WEIGHT / 2)[:, None]
    chances = np.maximum((kept + weight * priors) / (occurrences + weight), np.outer(single, _FLOOR))
    steps = np.log(np.clip(chances, 1e-20, 1)) / ROLE_STEP
    # Rare roles need less precision, and then compress better.
    steps = np.where(steps > 48, np.round(steps / 8) * 8, np.round(steps / 2) * 2)
    return np.minimum(steps, 255).astype(np.uint8)
