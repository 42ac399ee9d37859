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
