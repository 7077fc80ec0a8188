"""Descent on ½‖Aθ − b‖², measured by the engine and predicted from A's singular values."""
