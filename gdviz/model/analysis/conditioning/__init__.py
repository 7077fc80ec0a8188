"""Descent on ½‖Aθ − b‖², measured by running it and predicted from A's singular values.

With A = UΣVᵀ, the error y = Vᵀ(θ − θ*) separates by coordinate: a step of size η multiplies yᵢ by 1
− ησᵢ². The largest of those factors in size is the convergence factor ρ, and η* is the step size
that makes it least. κ = σ₁/σᵣ is A's condition number. “Steep” is the direction of σ₁, the largest
singular value, and “shallow” that of σᵣ, the smallest above 0.
"""
