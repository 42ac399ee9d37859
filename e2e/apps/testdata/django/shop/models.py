from django.db import models


class Customer(models.Model):
    name = models.CharField(max_length=80)
    email = models.EmailField()
    phone = models.CharField(max_length=20, blank=True)
    city = models.CharField(max_length=40)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Product(models.Model):
    name = models.CharField(max_length=80)
    price = models.DecimalField(max_digits=8, decimal_places=2)
    description = models.TextField(blank=True)
    datasheet = models.FileField(blank=True)
    in_stock = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.name


class Order(models.Model):
    number = models.PositiveIntegerField(unique=True)
    customer = models.ForeignKey(Customer, on_delete=models.CASCADE)
    status = models.CharField(max_length=10, choices=[(s, s) for s in ("Open", "Shipped", "Returned")], default="Open")
    placed = models.DateField()
    products = models.ManyToManyField(Product, blank=True)

    def __str__(self) -> str:
        return f"Order {self.number}"


class Invoice(models.Model):
    number = models.PositiveIntegerField(unique=True)
    customer = models.ForeignKey(Customer, on_delete=models.CASCADE)
    amount = models.DecimalField(max_digits=8, decimal_places=2)
    due = models.DateField()
    paid = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Invoice {self.number}"


class Ticket(models.Model):
    number = models.PositiveIntegerField(unique=True)
    subject = models.CharField(max_length=400)
    status = models.CharField(max_length=10, choices=[(s, s) for s in ("Open", "Closed")], default="Open")
    priority = models.CharField(max_length=10, choices=[(s, s) for s in ("Low", "Normal", "High")], default="Normal")
    assignee = models.CharField(max_length=10, choices=[(s, s) for s in ("Ada", "Bruno", "Chen", "Dara")], blank=True)
    notes = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Ticket {self.number}"


class Hold(models.Model):
    """Keeps a record, such as "Order 1042", from being changed or deleted. Whoever tries is told the words."""

    record = models.CharField(max_length=80)
    words = models.TextField()


class Refusal(models.Model):
    """Notes that a hold has turned someone away."""

    record = models.CharField(max_length=80)
