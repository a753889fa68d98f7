"""Background work that runs only when a test says so."""

from adjoin.widgets.background import Background


class ManualBackground(Background):
    """Works in slices, as in a browser. `slices` holds the slices that are waiting to run."""

    def __init__(self):
        super().__init__(threads=False)
        self.slices = []

    def call_later(self, seconds, callback):
        self.slices.append(callback)

    def run_slice(self):
        self.slices.pop(0)()

    def wait(self):
        while self.slices:
            self.run_slice()
