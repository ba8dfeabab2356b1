from tensorboard.summary import Writer

for run, rate in ("baseline", 0.95), ("tuned", 0.9):
    writer = Writer(f"runs/{run}")
    for step in range(40):
        writer.add_scalar("loss", rate**step, step)
    writer.close()
