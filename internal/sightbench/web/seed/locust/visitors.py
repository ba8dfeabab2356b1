from locust import User, constant, task


class Visitor(User):
    wait_time = constant(1)

    @task
    def stroll(self):
        pass


class Volunteer(Visitor):
    weight = 3
