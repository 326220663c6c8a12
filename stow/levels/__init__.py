"""Where levels come from: the campaign, the generator and the publish gate."""
