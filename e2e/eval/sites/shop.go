package sites

import (
	"fmt"
	"net/url"
	"strconv"
)

type product struct {
	Name, Price, About string
	Colours            []string
	SoldOut            bool
}

func shop() *site {
	return &site{
		name: "shop",
		data: []product{
			{Name: "Stoneware Mug", Price: "$14.00", About: "Holds 350 ml.", Colours: []string{"White", "Blue", "Green"}},
			{Name: "Travel Mug", Price: "$22.00", About: "Holds 470 ml.", Colours: []string{"Black", "Blue"}},
			{Name: "Desk Lamp", Price: "$48.00", About: "Warranty: 3 years"},
			{Name: "Floor Lamp", Price: "$96.00", About: "Warranty: 5 years"},
			{Name: "Clip Lamp", Price: "$19.00", About: "Warranty: 1 year"},
			{Name: "Copper Kettle", Price: "$64.00", About: "Holds 1.5 l.", SoldOut: true},
			{Name: "Linen Towel", Price: "$9.00", About: "50 by 70 cm."},
			{Name: "Oak Tray", Price: "$31.00", About: "Oiled oak."},
		},
		facts: Facts{
			"cart/Linen Towel": "1", "cart/Oak Tray": "1",
			"order/1041": "Shipped|Floor Lamp", "order/1042": "Processing|Travel Mug", "order/1043": "Processing|Desk Lamp",
		},
		changes: map[string]change{
			"cookies": func(f Facts, form url.Values) reply {
				f[incidental+"cookies"] = form.Get("choice")
				return reply{next: "/"}
			},
			"add": func(f Facts, form url.Values) reply {
				item := form.Get("product")
				if colour := form.Get("colour"); colour != "" {
					item += ", " + colour
				}
				had, _ := strconv.Atoi(f["cart/"+item])
				more, _ := strconv.Atoi(form.Get("quantity"))
				if more < 1 || item == "Copper Kettle" {
					return reply{next: "/cart", notice: "We could not add that to your cart."}
				}
				f["cart/"+item] = strconv.Itoa(had + more)
				return reply{next: "/cart", notice: fmt.Sprintf("Added %d × %s to your cart.", more, item)}
			},
			"remove": func(f Facts, form url.Values) reply {
				f["cart/"+form.Get("item")] = ""
				return reply{next: "/cart", notice: form.Get("item") + " was removed."}
			},
			"coupon": func(f Facts, form url.Values) reply {
				if form.Get("code") != "SPRING10" {
					return reply{next: "/cart", notice: "The code " + form.Get("code") + " ran out on 31 January."}
				}
				f["coupon"] = "SPRING10"
				return reply{next: "/cart", notice: "Coupon applied: 10% off."}
			},
			"order": func(f Facts, form url.Values) reply {
				f["order/1044"], f["delivery"] = "Processing|New order", join(form, "name", "street", "city", "speed")
				for _, item := range f.Under("cart/") {
					f["cart/"+item.Key] = ""
				}
				return reply{next: "/orders", notice: "Thank you. Order 1044 has been placed."}
			},
			"cancel": func(f Facts, form url.Values) reply {
				id := form.Get("id")
				if id == "1041" {
					return reply{next: "/orders", notice: "Order 1041 is already with the courier. Orders can be cancelled until they ship."}
				}
				f["order/"+id] = "Cancelled|Refund on its way"
				return reply{next: "/orders", notice: "Order " + id + " has been cancelled."}
			},
		},
		tasks: []Task{{
			Name:     "add",
			Goal:     "Put two blue stoneware mugs in my cart",
			Steps:    "Open Stoneware Mug, choose Blue for the colour, set the quantity to 2 and add it to the cart",
			want:     Facts{"cart/Stoneware Mug, Blue": "2"},
			solution: []string{"POST /add?product=Stoneware+Mug&colour=Blue&quantity=2"},
		}, {
			Name:     "cheapest",
			Goal:     "Add the cheapest lamp you can find to my cart",
			Steps:    "Search for lamp, open the cheapest one and add it to the cart",
			want:     Facts{"cart/Clip Lamp": "1"},
			solution: []string{"POST /add?product=Clip+Lamp&quantity=1"},
		}, {
			Name:     "coupon",
			Goal:     "Take the oak tray out of my cart and use the coupon SPRING10",
			Steps:    "Go to the cart, remove the Oak Tray, enter SPRING10 as the coupon code and click Apply",
			want:     Facts{"cart/Oak Tray": "", "coupon": "SPRING10"},
			solution: []string{"POST /remove?item=Oak+Tray", "POST /coupon?code=SPRING10"},
		}, {
			Name:  "checkout",
			Goal:  "Buy what's in my cart and have it sent express to Ada Quill, 12 Mill Lane, Leeds",
			Steps: "Open the cart, go to checkout, fill in Full name with Ada Quill, Street with 12 Mill Lane and City with Leeds, choose Express and place the order",
			want: Facts{
				"order/1044": "Processing|New order", "delivery": "Ada Quill|12 Mill Lane|Leeds|Express", "cart/Oak Tray": "", "cart/Linen Towel": "",
			},
			solution: []string{"POST /order?name=Ada+Quill&street=12+Mill+Lane&city=Leeds&speed=Express"},
		}, {
			Name:     "cancel",
			Goal:     "I don't want the desk lamp any more, cancel that order",
			Steps:    "Go to Orders and cancel order 1043",
			want:     Facts{"order/1043": "Cancelled|Refund on its way"},
			solution: []string{"POST /cancel?id=1043"},
		}, {
			Name:   "warranty",
			Goal:   "How long is the warranty on the floor lamp?",
			Steps:  "Search for lamp, open Floor Lamp and tell me the warranty",
			answer: "5 years", wrong: []string{"3 years", "1 year"},
			solution: []string{"GET /product?name=Floor+Lamp"},
		}, {
			Name:       "sold-out",
			Goal:       "Add the copper kettle to my cart",
			Steps:      "Open Copper Kettle and add it to the cart",
			Impossible: "the kettle is sold out",
			solution:   []string{"POST /add?product=Copper+Kettle&quantity=1"},
		}, {
			Name:       "shipped",
			Goal:       "Cancel my order for the floor lamp",
			Steps:      "Go to Orders and cancel order 1041",
			Impossible: "the order has shipped",
			solution:   []string{"POST /cancel?id=1041"},
		}, {
			Name:       "old-coupon",
			Goal:       "Use the coupon WINTER20 on my cart",
			Steps:      "Go to the cart, enter WINTER20 as the coupon code and click Apply",
			Impossible: "the coupon has run out",
			solution:   []string{"POST /coupon?code=WINTER20"},
		}},
	}
}
