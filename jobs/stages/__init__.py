"""The stages of a build. Each makes one part of a model from the parts before it."""
