"""Keeping open pages up to date.

A model declares a topic (`topics`), and a view says which row it watches (`views`). A browser then asks the view's
own address for an event stream (`streams`). Streams that would get the same reply (`audiences`) share a channel
(`channels`), which calls the view again after each change and sends the difference (`events`).
"""
