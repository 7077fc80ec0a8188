"""The pictures of a fit whose target has classes, for any model that can predict."""
