"""What every other part uses: settings, messages, numbers, geometry and caches."""
