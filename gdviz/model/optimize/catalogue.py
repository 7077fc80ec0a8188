"""The optimizers. The first twelve follow `torch.optim`, and Lion follows Optax."""

from gdviz.model.base.messages import tr
from gdviz.model.optimize.classical import CLASSICAL
from gdviz.model.optimize.optimizer import Optimizer

_BASIC, _MOMENTUM, _ADAPTIVE = tr("Basic"), tr("Momentum"), tr("Adaptive rates")
_ADAMS, _OWN = tr("Adam's relatives"), tr("Your own")

_MEAN = "m = beta1 m + (1 - beta1) g"
_MEAN_SQUARE = "v = beta2 v + (1 - beta2) g^2"
_UNBIASED_MEAN = "m_hat = m / (1 - beta1^t)"
_UNBIASED_SQUARE = "v_hat = v / (1 - beta2^t)"
_ADAM_RATE = "rate = lr / (sqrt(v_hat) + epsilon)"
_ADAM_STEP = "x = x - rate m_hat"
_ADAM_AVERAGES = (_MEAN, _MEAN_SQUARE, _UNBIASED_MEAN, _UNBIASED_SQUARE, _ADAM_RATE)


def _lines(*equations: str) -> str:
    return "\n".join(equations)


_ALL = (
    Optimizer(
        "gd",
        tr("Gradient descent"),
        _BASIC,
        tr("Steps straight downhill, by the rate times the slope."),
        "x = x - lr g",
        stability=lambda settings: 2,
        ascent_label=tr("Gradient ascent"),
    ),
    Optimizer(
        "momentum",
        tr("Momentum"),
        _BASIC,
        tr("Keeps part of its last step, so it gathers speed along a valley."),
        _lines("m = momentum m + g", "x = x - lr m"),
        stability=lambda settings: 2 * (1 + settings["momentum"]),
        steady_rate="lr / (1 - momentum)",
    ),
    Optimizer(
        "adam",
        tr("Adam"),
        _BASIC,
        tr("Momentum with a rate for each axis: the usual choice for neural networks."),
        _lines(*_ADAM_AVERAGES, _ADAM_STEP),
    ),
    Optimizer(
        "nesterov",
        tr("Nesterov"),
        _MOMENTUM,
        tr("Momentum that looks ahead, and so overshoots less."),
        _lines("m = momentum m + g", "x = x - lr (g + momentum m)"),
        stability=lambda settings: 2 * (1 + settings["momentum"]) / (1 + 2 * settings["momentum"]),
        steady_rate="lr / (1 - momentum)",
    ),
    Optimizer(
        "lion",
        tr("Lion"),
        _MOMENTUM,
        tr("Follows only the sign of its momentum, so every axis moves equally fast."),
        _lines(
            "c = beta1 m + (1 - beta1) g",
            "x = x - lr (sign(c) + weight_decay x)",
            "m = beta2 m + (1 - beta2) g",
        ),
        {"beta2": 0.99, "weight_decay": 1e-3},
    ),
    Optimizer(
        "adagrad",
        tr("AdaGrad"),
        _ADAPTIVE,
        tr("Slows each axis by all the slope that it has met, which suits rare features."),
        _lines("v = v + g^2", "rate = lr / (sqrt(v) + epsilon)", "x = x - rate g"),
        {"epsilon": 1e-10},
    ),
    Optimizer(
        "rmsprop",
        tr("RMSProp"),
        _ADAPTIVE,
        tr("Slows each axis by its recent slopes only, so it does not grind to a halt."),
        _lines(
            "v = alpha v + (1 - alpha) g^2", "rate = lr / (sqrt(v) + epsilon)", "x = x - rate g"
        ),
    ),
    Optimizer(
        "adadelta",
        tr("AdaDelta"),
        _ADAPTIVE,
        tr("Sizes each step by its recent steps, and is meant for a rate near 1."),
        _lines(
            "v = rho v + (1 - rho) g^2",
            "r = sqrt(u + epsilon) / sqrt(v + epsilon)",
            "u = rho u + (1 - rho) (r g)^2",
            "rate = lr r",
            "x = x - rate g",
        ),
        {"epsilon": 1e-6},
    ),
    Optimizer(
        "amsgrad",
        tr("AMSGrad"),
        _ADAMS,
        tr("Adam that remembers its steepest slopes, which prevents late bursts."),
        _lines(
            *(_MEAN, _MEAN_SQUARE, "u = max(u, v)", _UNBIASED_MEAN),
            *("v_hat = u / (1 - beta2^t)", _ADAM_RATE, _ADAM_STEP),
        ),
    ),
    Optimizer(
        "adamw",
        tr("AdamW"),
        _ADAMS,
        tr("Adam with a separate pull towards zero, which keeps weights small."),
        _lines(*_ADAM_AVERAGES, "x = x - lr weight_decay x - rate m_hat"),
    ),
    Optimizer(
        "adamax",
        tr("AdaMax"),
        _ADAMS,
        tr("Adam scaled by the largest recent slope instead of the average one."),
        _lines(
            _MEAN, "u = max(beta2 u, |g| + epsilon)", _UNBIASED_MEAN, "rate = lr / u", _ADAM_STEP
        ),
    ),
    Optimizer(
        "nadam",
        tr("NAdam"),
        _ADAMS,
        tr("Adam with Nesterov's look ahead."),
        _lines(
            *(_MEAN, _MEAN_SQUARE),
            "mu = beta1 (1 - 0.96^(0.004 t) / 2)",
            "nu = beta1 (1 - 0.96^(0.004 (t + 1)) / 2)",
            "c = 1 - mu (1 - c)",
            "m_hat = (1 - mu) g / c + nu m / (1 - nu (1 - c))",
            *(_UNBIASED_SQUARE, _ADAM_RATE, _ADAM_STEP),
        ),
    ),
    Optimizer(
        "radam",
        tr("RAdam"),
        _ADAMS,
        tr("Adam with a built-in warm-up, until its averages can be trusted."),
        _lines(
            *(_MEAN, _MEAN_SQUARE, _UNBIASED_MEAN),
            "n = 2 / (1 - beta2) - 1",
            "k = n - 2 t beta2^t / (1 - beta2^t)",
            "r = sqrt((k - 4) (k - 2) n / ((n - 4) (n - 2) k))",
            "rate = if(k > 5, lr r sqrt(1 - beta2^t) / (sqrt(v) + epsilon), lr)",
            _ADAM_STEP,
        ),
    ),
    *CLASSICAL,
    Optimizer(
        "custom",
        tr("Your own rule"),
        _OWN,
        tr("Your own equations, applied to each coordinate at every step."),
        _lines(
            "# Quasi-hyperbolic momentum (QHM)",
            "m = beta m + (1 - beta) g",
            "x = x - lr ((1 - nu) g + nu m)",
        ),
    ),
)

OPTIMIZERS = {optimizer.name: optimizer for optimizer in _ALL}
