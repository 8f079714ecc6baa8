"""The running tavern: views, actions, subscriptions and the NPC driver."""
