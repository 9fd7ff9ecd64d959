"""The second stage: a Conv-TasNet amplifier, trained through the hearing loss."""
